// The wasm ABI of the kernel interpreter. It is a module of its own over the core's memory, so that a
// bundle with no kernels does not carry it. It has no state, and its stack lies below the core's data.
#include "kernel.h"
#include "validate.h"

// The linker's name for the first byte after the static data and the stack.
extern uint8_t __heap_base; // NOLINT(bugprone-reserved-identifier)

__attribute__((export_name("runKernel"))) uint32_t abi_run_kernel(Store *store, Machine *machine,
                                                                  uint32_t input_count) {
    ASSERT((uintptr_t)&__heap_base <= CORE_BASE);
    uint32_t count = kernel_run(store, machine, input_count);
    store_validate(store);
    return count;
}
