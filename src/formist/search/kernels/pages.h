/* Advice on memory, for the operating system and for AddressSanitizer. */
#include <stdint.h>

/* Marks bytes that nothing may touch. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define fence_off(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#else
#define fence_off(address, size) ((void)0)
#endif

#ifdef __linux__
#include <sys/mman.h>
#endif

/* Asks for 2 MB pages, with which a table that is read at random is both built and read faster. */
static inline void prefer_large_pages(void *address, size_t size) {
#ifdef MADV_HUGEPAGE
    const uintptr_t page = 2 << 20;
    uintptr_t start = ((uintptr_t)address + page - 1) / page * page;
    uintptr_t end = ((uintptr_t)address + size) / page * page;
    if (start < end) madvise((void *)start, end - start, MADV_HUGEPAGE);
#endif
}
