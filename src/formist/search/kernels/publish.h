/* Hands a pointer from one thread to another, together with what it points to. */
#ifndef FORMIST_PUBLISH_H
#define FORMIST_PUBLISH_H

#ifdef _MSC_VER
#include <intrin.h>
#define publish(place, pointer) _InterlockedExchangePointer((void *volatile *)(place), (pointer))
#define published(place) _InterlockedCompareExchangePointer((void *volatile *)(place), 0, 0)
#else
#define publish(place, pointer) __atomic_store_n((place), (pointer), __ATOMIC_RELEASE)
#define published(place) __atomic_load_n((place), __ATOMIC_ACQUIRE)
#endif

#endif
