// How the allocators tell AddressSanitizer which bytes may be used. In any other build these do nothing.
#pragma once

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define POISON(pointer, bytes) ASAN_POISON_MEMORY_REGION(pointer, bytes)
#define UNPOISON(pointer, bytes) ASAN_UNPOISON_MEMORY_REGION(pointer, bytes)
#else
#define POISON(pointer, bytes) ((void)0)
#define UNPOISON(pointer, bytes) ((void)0)
#endif
