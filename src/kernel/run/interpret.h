// The back end for where there is no WebAssembly, and the definition of what each instruction means. It runs one entity
// and one instruction at a time.
#pragma once

#include "run.h"

// Runs slices until the run is done or its output is full, and says which. The instructions must be in place.
Slice interpret(Run *run);
