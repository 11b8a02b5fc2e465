// A fuzzer's input, as a source of choices. When it runs out, every choice is 0.
#pragma once

#include "core/base.h"

static const uint8_t *input;
static const uint8_t *input_end;

static inline uint32_t draw(uint32_t below) {
    return input < input_end ? *input++ % below : 0;
}

static inline double draw_number(void) {
    double number = 0;
    if (draw(2)) return (double)draw(256) - 100.5;
    for (size_t i = 0; i < sizeof number; i++) ((uint8_t *)&number)[i] = (uint8_t)draw(256);
    return number;
}
