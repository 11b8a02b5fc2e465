// The wasm ABI of the kernel interpreter. It is a module of its own over the core's memory, so that a bundle
// with no kernels does not carry it.
#include "core/validate.h"
#include "kernel.h"

_Static_assert(sizeof(Program) <= BATCH_WORDS * sizeof(uint32_t), "a program is staged in the core's batch");

// Runs a program over the selection, and returns how many entities it leaves selected.
uint32_t CALL(run_kernel)(Store *store, Selection *selection, const Program *program) {
    uint32_t count = kernel_run(store, selection, program);
    store_validate(store);
    return count;
}
