#include "kernel.h"

enum { REGISTER_FILE_BYTES = 32768 };

_Static_assert(sizeof(double) * 32 * MAX_REGISTERS <= REGISTER_FILE_BYTES, "a strip is at least 32 rows");

// The rows of one page that are being worked on: whole mask words, as many as the registers hold.
// It is all on the stack, since an optional module has no memory of its own.
typedef struct {
    PageRows *selected;
    uint32_t first_word;
    uint32_t word_count;
    // The size of each register.
    uint32_t register_bytes;
    // For each of the program's columns, its field and its block in this page.
    const Field *fields[MAX_COLUMNS];
    Block *blocks[MAX_COLUMNS];
    Bits constants[MAX_CONSTANTS][CONSTANT_BYTES / sizeof(Bits)];
    Bits registers[REGISTER_FILE_BYTES / sizeof(Bits)];
} Strip;

static inline Bits *operand_address(Strip *strip, uint32_t operand) {
    uint32_t index = operand & SPACE_INDEX_MASK;
    if (operand < SPACE_REGISTER) return strip->constants[index];
    if (operand < SPACE_COLUMN) return strip->registers + index * (strip->register_bytes / sizeof(Bits));
    Bits *column = block_column(strip->blocks[index], strip->fields[index]);
    return strip->first_word ? column + (size_t)strip->first_word * 2 * kind_bytes(strip->fields[index]->kind) : column;
}

static void integers_load(Strip *strip, const Step *step, Bits *out, const Bits *column) {
    Kind kind = strip->fields[step->inputs[0] & SPACE_INDEX_MASK]->kind;
    for (uint32_t row = 0; row < strip->word_count * 32; row++) {
        ((double *)out)[row] = column_read(column, kind, row);
    }
}

static void integers_store(Strip *strip, const Step *step, Bits *column, Input values) {
    Kind kind = strip->fields[step->out & SPACE_INDEX_MASK]->kind;
    for (uint32_t word = 0; word < strip->word_count; word++) {
        for (uint32_t bits = strip->selected->rows.words[strip->first_word + word]; bits; bits &= bits - 1) {
            uint32_t row = word * 32 + bit_lowest(bits);
            column_write(column, kind, row, ((const double *)values.at)[row * values.step]);
        }
    }
}

static void rows_pick(Strip *strip, Input masks) {
    for (uint32_t word = 0; word < strip->word_count; word++, masks.at += 8 * masks.step) {
        strip->selected->rows.words[strip->first_word + word] &= vector_pack(masks);
    }
}

OUTLINED static void step_run(Strip *strip, const Step *step) {
    Input inputs[3];
    for (uint32_t i = 0; i < 3; i++) {
        inputs[i] = (Input){operand_address(strip, step->inputs[i]), step->inputs[i] >= SPACE_REGISTER};
    }
    Bits *out = operand_address(strip, step->out);
    bool wide = step->op & OP_WIDE;
    uint32_t word_bytes = wide ? 32 * sizeof(double) : 32 * sizeof(float);
    uint32_t bytes = strip->word_count * word_bytes;
    Op op = step->op & ~(uint32_t)OP_WIDE;

    if (op == OP_PICK) {
        rows_pick(strip, inputs[0]);
    } else if (op == OP_STORE_INTEGER) {
        integers_store(strip, step, out, inputs[0]);
    } else if (op == OP_LOAD_INTEGER) {
        integers_load(strip, step, out, inputs[0].at);
    } else {
        // Rows that lack the component are free to write, so only one that has it and does not match needs care.
        bool guarded = step->store && strip->blocks[step->store & SPACE_INDEX_MASK]->count != strip->selected->count;
        Bits *column = step->store ? operand_address(strip, step->store) : out;
        vector_run(step->op, guarded ? out : column, bytes, inputs);
        for (uint32_t word = 0; guarded && word < strip->word_count; word++) {
            size_t at = word * (word_bytes / sizeof(Bits));
            vector_blend(column + at, out + at, strip->selected->rows.words[strip->first_word + word], wide);
        }
    }
}

static void page_run(Strip *strip, const Components *components, const Program *program) {
    const Column *columns = (const Column *)program->code;
    const Step *steps = (const Step *)(columns + program->column_count);
    for (uint32_t i = 0; i < program->column_count; i++) {
        const Component *record = &components->items[columns[i].component];
        strip->fields[i] = &record->fields[columns[i].field];
        strip->blocks[i] = record->blocks[strip->selected->page];
    }
    uint32_t most_words = strip->register_bytes / (32 * sizeof(double));
    for (uint32_t used = mask_used_words(&strip->selected->rows); used;) {
        strip->first_word = bit_lowest(used);
        uint32_t words = used >> strip->first_word & UINT32_MAX >> (32 - most_words);
        strip->word_count = 32 - (uint32_t)__builtin_clz(words);
        used ^= words << strip->first_word;
        for (uint32_t i = program->setup_count; i < program->step_count; i++) step_run(strip, &steps[i]);
    }
    if (program->step_count && steps[program->step_count - 1].op == OP_PICK) {
        strip->selected->count = mask_count(&strip->selected->rows);
    }
}

static void constants_set_up(Strip *strip, const Program *program) {
    for (uint32_t i = 0; i < program->input_count; i++) {
        typedef double TwoNumbers __attribute__((vector_size(16)));
        strip->constants[i][0] = strip->constants[i][1] = (Bits)(TwoNumbers){program->inputs[i], program->inputs[i]};
    }
    const Step *steps = (const Step *)((const Column *)program->code + program->column_count);
    for (const Step *step = steps; step < steps + program->setup_count; step++) {
        Input inputs[3];
        for (uint32_t i = 0; i < 3; i++) inputs[i] = (Input){strip->constants[step->inputs[i]], 0};
        vector_run(step->op, strip->constants[step->out], CONSTANT_BYTES, inputs);
    }
}

uint32_t kernel_run(Store *store, Selection *selection, const Program *program) {
    Strip strip;
    strip.register_bytes = PAGE_ROWS * sizeof(double);
    while (strip.register_bytes * program->register_count > REGISTER_FILE_BYTES) strip.register_bytes /= 2;
    constants_set_up(&strip, program);
    uint32_t count = 0;
    for (uint32_t i = 0; i < selection->length; i++) {
        strip.selected = &selection->items[i];
        page_run(&strip, &store->components, program);
        count += strip.selected->count;
    }
    return count;
}
