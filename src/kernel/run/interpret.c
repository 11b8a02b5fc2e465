#include "interpret.h"

#include "locate.h"
#include "near.h"

typedef union {
    double f64;
    float f32;
    // The low word comes first.
    uint32_t words[2];
} Encoding;

// The entity in hand: its slot, and its row in the page or its position in the list.
typedef struct {
    Slot slot;
    uint32_t row;
    uint8_t *tuple;
    // In a loop: what it searches, the hit in hand, and the end of the hits.
    const Search *search;
    const uint32_t *hit;
    const uint32_t *hits_end;
} Visit;

static bool is_negative(double number) {
    return (Encoding){number}.words[1] >> 31;
}

static double minimum(double a, double b) {
    if (a == b) return is_negative(a) ? a : b;
    return a < b ? a : b < a ? b : a + b;
}

static double maximum(double a, double b) {
    return -minimum(-a, -b);
}

// An f64 this large has no fraction, so adding it rounds.
static double round_to_even(double number) {
    const double WHOLE = 0x1p52;
    double size = __builtin_fabs(number);
    if (size < WHOLE) size = size + WHOLE - WHOLE;
    return is_negative(number) ? -size : size;
}

// An f32 is worked in f64 and then rounded, which for these operations gives the same result.
static double number_apply(Op op, double a, double b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return a / b;
    case OP_MIN: return minimum(a, b);
    case OP_MAX: return maximum(a, b);
    case OP_AT_MOST: return b < a ? b : a;
    case OP_AT_LEAST: return a < b ? b : a;
    case OP_NEGATE: return -a;
    case OP_ABS: return __builtin_fabs(a);
    case OP_SQRT: return __builtin_sqrt(a);
    case OP_FLOOR: return __builtin_floor(a);
    case OP_CEIL: return __builtin_ceil(a);
    case OP_TRUNCATE: return a < 0 ? __builtin_ceil(a) : __builtin_floor(a);
    case OP_ROUND: return round_to_even(a);
    default: ASSERT(false); return 0;
    }
}

static uint32_t condition(bool holds) {
    return holds ? UINT32_MAX : 0;
}

static uint32_t bits_apply(const Instruction *instruction, uint32_t a, uint32_t b) {
    switch (instruction->op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_EQUAL: return condition(a == b);
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_NOT: return ~a;
    case OP_SHIFT_LEFT: return a << instruction->index;
    case OP_SHIFT_RIGHT: return a >> instruction->index;
    case OP_SHIFT_SIGNED: return (uint32_t)((int32_t)a >> instruction->index);
    default: ASSERT(false); return 0;
    }
}

static bool is_float(Kind kind) {
    return kind == KIND_F32 || kind == KIND_F64;
}

// For a whole number that fits an i32 or a u32, if the kind is no float.
static void register_set(Register *out, Kind kind, double number) {
    if (is_float(kind)) out->number = kind == KIND_F32 ? (float)number : number;
    else out->bits = number < 0 ? (uint32_t)(int32_t)number : (uint32_t)number;
}

static uint32_t number_word(Kind kind, double number, uint32_t word) {
    return kind == KIND_F32 ? (Encoding){.f32 = (float)number}.words[0] : (Encoding){number}.words[word];
}

static double words_number(Kind kind, uint32_t high, uint32_t low) {
    return kind == KIND_F32 ? (Encoding){.words = {high}}.f32 : (Encoding){.words = {low, high}}.f64;
}

static void location_set(Register *out, const void *base, Slot slot) {
    out->location.base = base;
    out->location.slot = slot;
}

static void location_find(Run *run, uint32_t place, EntityId id, Register *out) {
    for (uint32_t lane = 0; lane < LANES; lane++) run->operands[lane] = id;
    locate_lanes(run, place);
    location_set(out, run->found_bases[0], run->found_slots[0]);
}

static void *location_column(const Register *at, const Instruction *instruction) {
    return (uint8_t *)at->location.base + column_start(instruction->index, instruction->offset);
}

static double location_read(const Run *run, const Register *at, const Instruction *instruction) {
    if (!at->location.base) return 0;
    if (instruction->op != OP_FETCH_COPY)
        return column_read(location_column(at, instruction), instruction->kind, slot_row(at->location.slot));
    return column_read(((void **)run_area(run, run->program.copied_at))[instruction->index], instruction->kind,
                       at->location.slot);
}

static void total_take(const Run *run, const Instruction *instruction, uint32_t row, double number) {
    double *total = (double *)run_area(run, run->program.totals_at) + (size_t)instruction->index * LANES + row % LANES;
    *total = number_apply(instruction->op == OP_SUM      ? OP_ADD
                          : instruction->op == OP_LOWEST ? OP_MIN
                                                         : OP_MAX,
                          *total, number);
}

// Makes the instruction's operands the probe of the entity's lane, and returns that lane.
static uint32_t probe_set(Run *run, const Register *registers, const Instruction *instruction, const Visit *visit) {
    uint32_t lane = visit->row % LANES;
    run->probes.spheres[0] = floats_all((float)registers[instruction->a].number);
    run->probes.spheres[1] = floats_all((float)registers[instruction->b].number);
    run->probes.spheres[2] = floats_all((float)registers[instruction->c].number);
    run->probes.reach = floats_all((float)registers[instruction->d].number);
    return lane;
}

static double neighbour_read(const Instruction *instruction, const Visit *visit) {
    ASSERT(visit->search && visit->hit);
    const uint8_t *record = visit->search->records + (size_t)(*visit->hit >> PROBES) * visit->search->record_bytes;
    return column_read(record + instruction->index, is_float(instruction->kind) ? instruction->kind : KIND_U32, 0);
}

static void instruction_run(Run *run, Register *registers, const Instruction *instruction, Visit *visit) {
    const Register *a = &registers[instruction->a];
    const Register *b = &registers[instruction->b];
    Register *out = &registers[instruction->out];
    Kind kind = instruction->kind;
    switch (instruction->op) {
    case OP_CONSTANT: register_set(out, kind, instruction->number); break;
    case OP_INPUT: out->number = ((const double *)run_area(run, run->program.inputs_at))[instruction->index]; break;
    case OP_EQUAL: out->bits = condition(is_float(kind) ? a->number == b->number : a->bits == b->bits); break;
    case OP_LESS: out->bits = condition(a->number < b->number); break;
    case OP_LESS_EQUAL: out->bits = condition(a->number <= b->number); break;
    case OP_SELECT: *out = registers[instruction->c].bits ? *a : *b; break;
    case OP_MOVE: *out = *a; break;
    case OP_NARROW: out->number = (float)a->number; break;
    case OP_WIDEN: out->number = a->number; break;
    case OP_FROM_SIGNED: register_set(out, kind, (int32_t)a->bits); break;
    case OP_FROM_UNSIGNED: out->number = a->bits; break;
    case OP_HIGH_BITS: out->bits = number_word(kind, a->number, 1); break;
    case OP_LOW_BITS: out->bits = number_word(kind, a->number, 0); break;
    case OP_FROM_BITS: out->number = words_number(kind, a->bits, b->bits); break;
    case OP_OWN: location_set(out, own_base(run, instruction->index, visit->slot), visit->slot); break;
    case OP_LOCATE: location_find(run, instruction->index, a->bits, out); break;
    case OP_LOOKUP: {
        const Found *found = (Found *)run_area(run, run->program.found_at) + instruction->index;
        location_set(out, found->bases[visit->row], found->slots[visit->row]);
        break;
    }
    case OP_FOUND: out->bits = condition(a->location.base != NULL); break;
    case OP_LOAD:
    case OP_FETCH:
    case OP_FETCH_COPY: register_set(out, kind, location_read(run, a, instruction)); break;
    case OP_NEAR: {
        uint32_t lane = probe_set(run, registers, instruction, visit);
        visit->hits_end = near_find(run, instruction->index, visit->row - lane, 1U << lane);
        visit->search = run_search(run, instruction->index);
        visit->hit = visit->search->hits;
        out->bits = condition(true);
        break;
    }
    case OP_NEXT: visit->hit++; break;
    case OP_NEIGHBOUR: register_set(out, kind, neighbour_read(instruction, visit)); break;
    case OP_NEAREST: {
        uint32_t lane = probe_set(run, registers, instruction, visit);
        out->bits = near_find_nearest(run, instruction->index, visit->row - lane, 1U << lane)[lane];
        break;
    }
    case OP_STORE:
        column_write(location_column(a, instruction), kind, slot_row(visit->slot),
                     is_float(kind) ? b->number : b->bits);
        break;
    case OP_PICK: {
        uint8_t *picked = run_area(run, run->program.picked_at + instruction->index * PAGE_QUADS);
        picked[visit->row / LANES] |= (a->bits & 1) << visit->row % LANES;
        break;
    }
    case OP_SUM:
    case OP_LOWEST:
    case OP_HIGHEST: total_take(run, instruction, visit->row, a->number); break;
    case OP_EMIT: column_write(visit->tuple + instruction->offset, kind, 0, a->number); break;
    default:
        if (is_float(kind)) register_set(out, kind, number_apply(instruction->op, a->number, b->number));
        else out->bits = bits_apply(instruction, a->bits, b->bits);
    }
}

// The slot at a row of the slice, or 0 if it is not to run.
static Slot slice_slot(const Run *run, uint32_t row) {
    if (run->slice == SLICE_PAGE) return mask_has((const Mask *)run->rows, row) ? run->first_slot + row : 0;
    return row == 0 || run->slots[row] != run->slots[row - 1] ? run->slots[row] : 0;
}

static void instructions_run(Run *run, uint32_t from, uint32_t to, Visit *visit) {
    const Instruction *instructions = run_area(run, run->program.instructions_at);
    Register *registers = run_area(run, run->program.registers_at);
    for (uint32_t i = from, loop = 0; i < to; i++) {
        instruction_run(run, registers, &instructions[i], visit);
        if (instructions[i].op == OP_NEAR) loop = i;
        else if (instructions[i].op != OP_NEXT) continue;
        if (visit->hit != visit->hits_end && visit->search->slots[*visit->hit >> PROBES] == visit->slot) visit->hit++;
        if (visit->hit != visit->hits_end) i = loop;
        else
            while (instructions[i].op != OP_NEXT) i++;
    }
}

Slice interpret(Run *run) {
    const Program *program = &run->program;
    instructions_run(run, 0, program->setup_count, &(Visit){0});
    while (run_next(run) == SLICE_PAGE || run->slice == SLICE_LIST) {
        Visit visit = {.tuple = program->tuple_bytes ? run->tuple : (uint8_t *)run};
        for (; visit.row < (run->slice == SLICE_PAGE ? PAGE_ROWS : run->slot_count); visit.row++) {
            visit.slot = slice_slot(run, visit.row);
            if (!visit.slot) continue;
            instructions_run(run, program->setup_count, program->instruction_count, &visit);
            visit.tuple += program->tuple_bytes;
        }
    }
    return run->slice;
}
