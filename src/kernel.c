#include "kernel.h"

_Static_assert(sizeof(Step) == STEP_WORDS * sizeof(uint32_t), "STEP_WORDS is the size of a Step");
_Static_assert(sizeof(Field) == COLUMN_WORDS * sizeof(uint32_t), "COLUMN_WORDS is the size of a Field");
_Static_assert(offsetof(Program, words) == PROGRAM_HEADER_WORDS * sizeof(uint32_t), "the header's size");
_Static_assert(sizeof(double) * 32 * MAX_REGISTERS <= REGISTER_FILE_BYTES, "a strip is at least 32 rows");

// The rows of one page that are being worked on: whole mask words, as many as the registers hold.
typedef struct {
    Machine *machine;
    const Field *fields;
    uint32_t register_bytes;
    uint32_t first_word;
    uint32_t word_count;
    Page *page;
    Block *blocks[MAX_COLUMNS];
} Strip;

static inline Bits *operand_address(const Strip *strip, uint32_t operand) {
    uint32_t index = operand & SPACE_INDEX_MASK;
    if (operand < SPACE_REGISTER) return strip->machine->constants[index];
    if (operand < SPACE_COLUMN) return strip->machine->registers + index * (strip->register_bytes / sizeof(Bits));
    const Field *field = &strip->fields[index];
    Bits *column = block_column(strip->blocks[index], field->offset);
    return column + (size_t)strip->first_word * 2 * kind_bytes(field->kind);
}

static void integers_load(const Strip *strip, const Step *step, Bits *out, const Bits *column) {
    Kind kind = strip->fields[step->inputs[0] & SPACE_INDEX_MASK].kind;
    for (uint32_t row = 0; row < strip->word_count * 32; row++) {
        ((double *)out)[row] = column_read(column, kind, row);
    }
}

static void integers_store(const Strip *strip, const Step *step, Bits *column, Input values) {
    Kind kind = strip->fields[step->out & SPACE_INDEX_MASK].kind;
    for (uint32_t word = 0; word < strip->word_count; word++) {
        for (uint32_t bits = strip->page->selected.words[strip->first_word + word]; bits; bits &= bits - 1) {
            uint32_t row = word * 32 + bit_lowest(bits);
            column_write(column, kind, row, ((const double *)values.at)[row * values.step]);
        }
    }
}

static void rows_pick(const Strip *strip, Input masks) {
    for (uint32_t word = 0; word < strip->word_count; word++, masks.at += 8 * masks.step) {
        strip->page->selected.words[strip->first_word + word] &= vector_pack(masks);
    }
}

OUTLINED static void step_run(const Strip *strip, const Step *step) {
    Input inputs[3];
    for (uint32_t i = 0; i < 3; i++) {
        inputs[i] = (Input){operand_address(strip, step->inputs[i]), step->inputs[i] >= SPACE_REGISTER};
    }
    Bits *out = operand_address(strip, step->out);
    bool wide = step->op & OP_WIDE;
    uint32_t word_bytes = wide ? 32 * sizeof(double) : 32 * sizeof(float);
    uint32_t bytes = strip->word_count * word_bytes;

    if (step->op >= OP_PICK) {
        rows_pick(strip, inputs[0]);
    } else if (step->op >= OP_STORE_INTEGER) {
        integers_store(strip, step, out, inputs[0]);
    } else if (step->op >= OP_LOAD_INTEGER) {
        integers_load(strip, step, out, inputs[0].at);
    } else {
        // Rows that lack the component are free to write, so only one that has it and does not match needs care.
        bool guarded =
            step->store && strip->blocks[step->store & SPACE_INDEX_MASK]->count != strip->page->matched_count;
        Bits *column = step->store ? operand_address(strip, step->store) : out;
        vector_run(step->op, guarded ? out : column, bytes, inputs);
        for (uint32_t word = 0; guarded && word < strip->word_count; word++) {
            size_t at = word * (word_bytes / sizeof(Bits));
            vector_blend(column + at, out + at, strip->page->selected.words[strip->first_word + word], wide);
        }
    }
}

static void page_run(Strip *strip, const Pages *pages, const Step *steps) {
    const Program *program = &strip->machine->program;
    for (uint32_t i = 0; i < program->column_count; i++) {
        strip->blocks[i] = block_find(pages, strip->fields[i].component, strip->page->number);
    }
    uint32_t most_words = strip->register_bytes / (32 * sizeof(double));
    for (uint32_t used = mask_used_words(&strip->page->selected); used;) {
        strip->first_word = bit_lowest(used);
        uint32_t words = used >> strip->first_word & UINT32_MAX >> (32 - most_words);
        strip->word_count = 32 - (uint32_t)__builtin_clz(words);
        used ^= words << strip->first_word;
        for (uint32_t i = program->setup_count; i < program->step_count; i++) step_run(strip, &steps[i]);
    }
}

uint32_t kernel_run(Store *store, Machine *machine, uint32_t input_count) {
    const Program *program = &machine->program;
    Strip strip;
    strip.machine = machine;
    strip.fields = (const Field *)program->words;
    strip.register_bytes = PAGE_ROWS * sizeof(double);
    while (strip.register_bytes * program->register_count > REGISTER_FILE_BYTES) strip.register_bytes /= 2;

    for (uint32_t i = 0; i < input_count; i++) {
        Bits *constant = machine->constants[i];
        constant[0] = constant[1] = __builtin_shufflevector(constant[0], constant[0], 0, 1, 0, 1);
    }
    const Step *steps = (const Step *)(strip.fields + program->column_count);
    for (const Step *step = steps; step < steps + program->setup_count; step++) {
        Input inputs[3];
        for (uint32_t i = 0; i < 3; i++) inputs[i] = (Input){machine->constants[step->inputs[i]], 0};
        vector_run(step->op, machine->constants[step->out], CONSTANT_BYTES, inputs);
    }

    uint32_t count = 0;
    for (strip.page = store->selection.first; strip.page; strip.page = strip.page->next_selected) {
        page_run(&strip, &store->pages, steps);
        if (program->step_count && steps[program->step_count - 1].op >= OP_PICK)
            count += mask_count(&strip.page->selected);
    }
    return count;
}
