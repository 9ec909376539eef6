cdef class Arena:
    cdef void **last

    cdef void *take(self, size_t count, size_t size) except NULL
