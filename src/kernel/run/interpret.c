#include "interpret.h"

#include "dispatch.h"
#include "locate.h"
#include "near.h"
#include "numbers.h"

typedef union {
    double f64;
    float f32;
    // The low word comes first.
    uint32_t words[2];
} FloatEncoding;

typedef struct {
    Context *context;
    const Program *program;
    const Instruction *instructions;
    const uint32_t *register_numbers;
    // The entity in hand: its slot, its row in the page or its position in the list, and where its tuple goes.
    Slot slot;
    uint32_t row;
    uint8_t *tuple;
    // In a loop: the grid, the hit in hand, and the end of the hits.
    uint32_t grid;
    const uint32_t *hit;
    const uint32_t *hits_end;
} Interpreter;

// An f64 this large has no fraction, so adding it rounds.
static double round_to_even(double number) {
    const double WHOLE = 0x1p52;
    double size = __builtin_fabs(number);
    if (size < WHOLE) size = size + WHOLE - WHOLE;
    return number_is_negative(number) ? -size : size;
}

// An f32 is worked in f64 and then rounded, which for these operations gives the same result.
static double number_apply(Op op, double a, double b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return a / b;
    case OP_MIN: return number_min(a, b);
    case OP_MAX: return number_max(a, b);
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

static uint32_t bits_apply(const Instruction *instruction, uint32_t a, uint32_t b) {
    switch (instruction->op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_NOT: return ~a;
    case OP_SHIFT_LEFT: return a << instruction->immediate.shift;
    case OP_SHIFT_RIGHT: return a >> instruction->immediate.shift;
    case OP_SHIFT_SIGNED: return (uint32_t)((int32_t)a >> instruction->immediate.shift);
    default: ASSERT(false); return 0;
    }
}

static uint32_t condition_of(bool holds) {
    return holds ? UINT32_MAX : 0;
}

// For bits, the number must be a whole one that fits an i32 or a u32.
static void register_set(Register *out, ValueType type, double number) {
    if (type == VALUE_BITS) out->bits = number < 0 ? (uint32_t)(int32_t)number : (uint32_t)number;
    else out->number = type == VALUE_F32 ? (float)number : number;
}

static void register_set_location(Register *out, const void *base, Slot slot) {
    out->location.base = base;
    out->location.slot = slot;
}

static uint32_t number_word(ValueType type, double number, uint32_t word) {
    if (type == VALUE_F32) return (FloatEncoding){.f32 = (float)number}.words[0];
    return (FloatEncoding){.f64 = number}.words[word];
}

static double number_of_words(ValueType type, uint32_t high, uint32_t low) {
    return type == VALUE_F32 ? (FloatEncoding){.words = {high}}.f32 : (FloatEncoding){.words = {low, high}}.f64;
}

INLINED static Register *register_of(const Interpreter *interpreter, ValueId value) {
    return &interpreter->context->registers[interpreter->register_numbers[value]];
}

static ValueType first_operand_type(const Interpreter *interpreter, const Instruction *instruction) {
    return interpreter->instructions[instruction->operands[0]].type;
}

static void *own_cells(const Interpreter *interpreter, const Column *column) {
    return (uint8_t *)context_own_base(interpreter->context, column->component_slot, interpreter->slot) + column->start;
}

static double own_read(const Interpreter *interpreter, uint32_t column_number) {
    const Column *column = &program_columns(interpreter->program)[column_number];
    return column_read(own_cells(interpreter, column), column->kind, slot_row(interpreter->slot));
}

static void own_write(const Interpreter *interpreter, uint32_t column_number, const Register *value) {
    const Column *column = &program_columns(interpreter->program)[column_number];
    double number = kind_value_type(column->kind) == VALUE_BITS ? value->bits : value->number;
    column_write(own_cells(interpreter, column), column->kind, slot_row(interpreter->slot), number);
}

static double location_read(const Interpreter *interpreter, const Register *at, uint32_t column_number) {
    const Column *column = &program_columns(interpreter->program)[column_number];
    if (!at->location.base) return 0;
    return column_read((const uint8_t *)at->location.base + column->start, column->kind, slot_row(at->location.slot));
}

static double copy_read(const Interpreter *interpreter, const Register *at, uint32_t copy) {
    const Column *column = &program_columns(interpreter->program)[program_copies(interpreter->program)[copy]];
    if (!at->location.base) return 0;
    return column_read(interpreter->context->job->copies[copy], column->kind, at->location.slot);
}

static double neighbour_read(const Interpreter *interpreter, const Instruction *instruction) {
    ASSERT(interpreter->hit);
    const Program *program = interpreter->program;
    const uint8_t *neighbours = interpreter->context->searches[interpreter->grid].neighbours;
    size_t start = (size_t)hit_member(*interpreter->hit) * program_searches(program)[interpreter->grid].neighbour_bytes;
    uint32_t offset = program_neighbour_fields(program)[instruction->immediate.neighbour_field].offset;
    Kind kind = instruction->type == VALUE_F64 ? KIND_F64 : instruction->type == VALUE_F32 ? KIND_F32 : KIND_U32;
    return column_read(neighbours + start + offset, kind, 0);
}

static void location_find(Context *context, uint32_t component_slot, EntityId id, Register *out) {
    for (uint32_t lane = 0; lane < LANES; lane++) context->lane_ids[lane] = id;
    locate_lanes(context, component_slot);
    register_set_location(out, context->lane_bases[0], context->lane_slots[0]);
}

// Makes the operands of a search the probe of every lane.
static void probes_set(const Interpreter *interpreter, const Instruction *search) {
    Probes *probes = &interpreter->context->probes;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        probes->spheres[axis] = floats_all((float)register_of(interpreter, search->operands[axis])->number);
    }
    probes->reach = floats_all((float)register_of(interpreter, search->operands[AXES])->number);
}

static void loop_begin(Interpreter *interpreter, const Instruction *near) {
    uint32_t lane = interpreter->row % LANES;
    probes_set(interpreter, near);
    interpreter->grid = near->immediate.grid;
    interpreter->hits_end = near_find(interpreter->context, interpreter->grid, interpreter->row - lane, 1U << lane);
    interpreter->hit = interpreter->context->searches[interpreter->grid].hits;
}

// Passes over the entity's own hit, and returns whether the loop has another round.
static bool loop_has_round(Interpreter *interpreter) {
    const Slot *slots = interpreter->context->searches[interpreter->grid].slots;
    bool has_hit = interpreter->hit != interpreter->hits_end;
    if (has_hit && slots[hit_member(*interpreter->hit)] == interpreter->slot) interpreter->hit++;
    return interpreter->hit != interpreter->hits_end;
}

static EntityId nearest_find(const Interpreter *interpreter, const Instruction *nearest) {
    uint32_t lane = interpreter->row % LANES;
    probes_set(interpreter, nearest);
    return near_find_nearest(interpreter->context, nearest->immediate.grid, interpreter->row - lane, 1U << lane)[lane];
}

static void effect_run(const Interpreter *interpreter, const Instruction *effect) {
    const Context *context = interpreter->context;
    const Register *a = register_of(interpreter, effect->operands[0]);
    uint32_t row = interpreter->row;
    if (effect->op == OP_STORE) {
        own_write(interpreter, effect->immediate.column, a);
    } else if (effect->op == OP_PICK) {
        context->picks[effect->immediate.list * PICK_BYTES + row / LANES] |= (a->bits & 1) << row % LANES;
    } else if (effect->op == OP_PACK) {
        Kind kind = first_operand_type(interpreter, effect) == VALUE_F64 ? KIND_F64 : KIND_F32;
        column_write(interpreter->tuple, kind, effect->immediate.tuple_item, a->number);
    } else {
        double *total = &context->totals[effect->immediate.total * LANES + row % LANES];
        *total = total_combine(effect->op, *total, a->number);
    }
}

// Runs one instruction, and returns the next.
static ValueId instruction_run(Interpreter *interpreter, ValueId id) {
    Context *context = interpreter->context;
    const Instruction *instruction = &interpreter->instructions[id];
    const Immediate *immediate = &instruction->immediate;
    Register *a = register_of(interpreter, instruction->operands[0]);
    const Register *b = register_of(interpreter, instruction->operands[1]);
    Register *out = register_of(interpreter, id);
    ValueType type = instruction->type;
    switch (instruction->op) {
    case OP_CONSTANT: register_set(out, type, immediate->constant); break;
    case OP_INPUT: out->number = context->job->arguments.inputs[immediate->input]; break;
    case OP_EQUAL: {
        bool is_float = type_is_float(first_operand_type(interpreter, instruction));
        out->bits = condition_of(is_float ? a->number == b->number : a->bits == b->bits);
        break;
    }
    case OP_LESS: out->bits = condition_of(a->number < b->number); break;
    case OP_LESS_EQUAL: out->bits = condition_of(a->number <= b->number); break;
    case OP_SELECT: *out = register_of(interpreter, instruction->operands[2])->bits ? *a : *b; break;
    case OP_NARROW:
    case OP_WIDEN: register_set(out, type, a->number); break;
    case OP_FROM_SIGNED: register_set(out, type, (int32_t)a->bits); break;
    case OP_FROM_UNSIGNED: out->number = a->bits; break;
    case OP_HIGH_BITS: out->bits = number_word(first_operand_type(interpreter, instruction), a->number, 1); break;
    case OP_LOW_BITS: out->bits = number_word(first_operand_type(interpreter, instruction), a->number, 0); break;
    case OP_FROM_BITS: out->number = number_of_words(type, a->bits, b->bits); break;

    case OP_LOAD: register_set(out, type, own_read(interpreter, immediate->column)); break;
    case OP_LOCATE: location_find(context, immediate->component_slot, a->bits, out); break;
    case OP_LOOKUP: {
        const Locations *found = &context->locations[immediate->lookup];
        register_set_location(out, found->bases[interpreter->row], found->slots[interpreter->row]);
        break;
    }
    case OP_FOUND: out->bits = condition_of(a->location.base != NULL); break;
    case OP_FETCH: register_set(out, type, location_read(interpreter, a, immediate->column)); break;
    case OP_FETCH_COPY: register_set(out, type, copy_read(interpreter, a, immediate->copy)); break;

    case OP_NEAR:
        loop_begin(interpreter, instruction);
        out->bits = condition_of(true);
        if (loop_has_round(interpreter)) break;
        while (interpreter->instructions[id].op != OP_END) id++;
        break;
    case OP_END:
        interpreter->hit++;
        if (loop_has_round(interpreter)) id = instruction->operands[0];
        break;
    case OP_NEIGHBOUR_FIELD: register_set(out, type, neighbour_read(interpreter, instruction)); break;
    case OP_CARRIED:
    case OP_AFTER: *out = *a; break;
    case OP_CARRY: *a = *b; break;
    case OP_NEAREST: out->bits = nearest_find(interpreter, instruction); break;

    default:
        if (op_is_effect(instruction->op)) effect_run(interpreter, instruction);
        else if (type == VALUE_BITS) out->bits = bits_apply(instruction, a->bits, b->bits);
        else register_set(out, type, number_apply(instruction->op, a->number, b->number));
    }
    return id + 1;
}

OUTLINED static void instructions_run(Interpreter *interpreter, ValueId start, ValueId end) {
    for (ValueId id = start; id < end;) id = instruction_run(interpreter, id);
}

void interpret_slice(Context *context) {
    const Program *program = context->job->program;
    const Slice *slice = context->slice;
    Interpreter interpreter = {.context = context,
                               .program = program,
                               .instructions = program_instructions(program),
                               .register_numbers = program_registers(program),
                               .tuple = context->tuples};
    instructions_run(&interpreter, 1, program->body_start);
    bool is_page = slice->kind == SLICE_PAGE;
    for (uint32_t row = slice->start_row; row < (is_page ? slice->end_row : slice->count); row++) {
        if (is_page && !mask_has(&slice->page->rows, row)) continue;
        interpreter.row = row;
        interpreter.slot = context_slot(context, row);
        instructions_run(&interpreter, program->body_start, program->instruction_count);
        if (program->tuple_bytes) interpreter.tuple += program->tuple_bytes;
    }
}

void interpret_slices(Context *context) {
    while (context_next_slice(context) != SLICE_NONE) interpret_slice(context);
}
