// The back end for where there is no WebAssembly, and the definition of what each step means. It runs one entity
// and one step at a time.
#pragma once

#include "run.h"

// Runs slices until the run is done or its output is full, and says which. The steps must be in place.
Slice interpret(Run *run);
