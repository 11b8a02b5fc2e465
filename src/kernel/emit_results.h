// Compiling the steps that make a call's results: lists of ids, totals and records.
#pragma once

#include "emitter.h"

// Returns how many steps it has compiled, from this one on and before `end`.
uint32_t emit_result(Emitter *emitter, const Step *step, const Step *end);

// These go before and after the steps of a group, in a program that writes records.
void emit_records_begin(Emitter *emitter);
void emit_records_end(Emitter *emitter);
