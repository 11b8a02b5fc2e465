// From a recorded program to one that can run.
#pragma once

#include "core/scratch.h"
#include "program.h"

// Uses up the recorded program. The result is in scratch, which the caller releases. NULL when memory runs out.
const Program *program_compile(RecordedProgram *recorded, Scratch *scratch);
