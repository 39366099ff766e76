// Admits, in order, as much of a batch as the arena holds, and writes the windows that run it.
//
// A group is admitted before it runs, with room for its worst case. So each runs exactly once, and
// what does not fit waits for the next round. There are three phases:
//
//   draws    indirect arguments -> a span for each draw, and a list of spans for each multi-draw
//   tasks    those lists -> task chunks, each of which will write a list of what it emits
//   meshes   the lists of either phase before -> mesh chunks, each of which will write a draw
//
// Say two multi-draws have 40 and 100 mesh groups, chunks have 16, and six chunks fit. The first gets
// chunks 0 to 2. The second gets 3 to 5, and the status says that one multi-draw is left. The next
// round starts that one's list at group 48.
//
// The work follows the number of draws and task chunks, not of groups. It is a row of steps, each of which
// reads what all invocations wrote in the one before. Usually a single workgroup takes them all, with
// barriers between. A batch of very many draw commands gets many workgroups, and a dispatch for each step.
//
// `planner/src/abi.rs` and `rewrite/src/abi.rs` describe the structures. In these files `p` numbers a
// piece, `s` a span, `l` a list, `m` a multi-draw, `r` a run and `q` a device-generated sequence.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#define SHARING coherent
#include "common.glsl"

layout(local_size_x_id = 0) in;
// Without this, the kernel has no code for device-generated sequences.
layout(constant_id = 1) const bool TAKES_SEQUENCES = true;
layout(push_constant) uniform Push { Constants batch; };
ARRAY_OF(Piece, Pieces, 16, readonly);
ARRAY_OF(Run, Runs, 16, readonly);
ARRAY_OF(Window, Windows, 16, coherent);
ARRAY_OF(Span, Spans, 16, coherent);
ARRAY_OF(SpanList, Lists, 16, coherent);
ARRAY_OF(Extra, Extras, 16, coherent);
ARRAY_OF(Progress, Progresses, 16, coherent);
ARRAY_OF(Status, Statuses, 4, coherent);

const uint WORKGROUP_SIZE = gl_WorkGroupSize.x;
#define INVOCATIONS (gl_NumWorkGroups.x * WORKGROUP_SIZE)
#define INVOCATION gl_GlobalInvocationID.x
#define IS_ONE_WORKGROUP (gl_NumWorkGroups.x == 1)
#define PROGRESS Progresses(in_arena(batch.progress)).at[0]

uvec2 in_arena(uint offset) { return advance(batch.arena, offset); }
bool takes(uint step) { return (batch.steps & step) != 0; }

bool has(uint feature) {
    return (batch.features & feature & (TAKES_SEQUENCES ? ~0u : ~(HAS_LISTS | HAS_STREAMS))) != 0;
}

// Each invocation's copy of `PROGRESS`. Steps update both, so that a single workgroup need not read it again.
Progress progress;
#define SET_PROGRESS(FIELD, VALUE) { progress.FIELD = VALUE; if (INVOCATION == 0) PROGRESS.FIELD = progress.FIELD; }

// Lowers a field that all invocations will read after the next barrier. Shared memory is quicker for that.
shared uint least_draws, least_admitted;
#define SET_LEAST(FIELD, VALUE) { if (INVOCATION == 0) PROGRESS.FIELD = least_##FIELD = VALUE; }
#define LOWER(FIELD, VALUE) \
    { if (IS_ONE_WORKGROUP) atomicMin(least_##FIELD, VALUE); else atomicMin(PROGRESS.FIELD, VALUE); }

// The number of a piece's first draw in the batch, and its first span.
uint first_draw(uint piece) { return has(HAS_COUNTS) ? Words(in_arena(batch.first_draws)).at[piece] : piece; }

uint first_span(uint piece) {
    return min(max(first_draw(piece), progress.draws_done) - progress.draws_done, progress.draws);
}

// Each multi-draw has a list. A sequence that goes to a classic stream needs chunks of its own, so a
// batch with streams also has a list for each span, most of them empty.
uint first_draw_list(uint m) {
    if (!has(HAS_STREAMS)) return m;
    return m + (m < batch.multi_draw_count ? first_span(MULTI_DRAW(m).first_piece) : progress.draws);
}

#include "scan.glsl"
#include "sequences.glsl"
#include "draws.glsl"
#include "chunks.glsl"

bool has_tasks_left(Phase meshes, uint end_multi_draw) {
    return has(HAS_TASKS)
        && Lists(in_arena(batch.lists)).at[first_draw_list(end_multi_draw)].first_chunk > meshes.list_count;
}

// Whether this round leaves work in the multi-draw `m` or an earlier one.
bool leaves_work(Phase meshes, uint m) {
    bool has_draws_left = first_draw(MULTI_DRAW(m).end_piece) > progress.draws_done + progress.draws;
    return first_chunk(meshes, m + 1) > progress.admitted || has_tasks_left(meshes, m + 1) || has_draws_left;
}

// Tells the host which multi-draws have work left, and how much memory everything would have taken.
void report(Phase meshes) {
    uint finished = batch.multi_draw_count, phase = PHASE_DRAWS;
    if (leaves_work(meshes, finished - 1)) {
        finished = 0;
        for (uint unfinished = batch.multi_draw_count - 1; finished < unfinished;) {
            uint middle = (finished + unfinished) / 2;
            if (leaves_work(meshes, middle)) unfinished = middle; else finished = middle + 1;
        }
        if (has_tasks_left(meshes, batch.multi_draw_count)) phase = PHASE_TASKS;
        if (progress.admitted < progress.chunks) phase = PHASE_MESHES;
    }
    Statuses(batch.status).at[0] = Status(
        batch.multi_draw_count - finished, phase, first_draw(batch.piece_count) - progress.draws_done,
        has(HAS_TASKS) ? progress.task_units : 0, progress.units);
}

void main() {
    bool goes_on = (batch.phases & PHASE_CONTINUE) != 0, admits_draws = (batch.phases & PHASE_DRAWS) != 0;
    progress = Progress(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, uint[2](0, 0));
    if (goes_on || !admits_draws || !takes(STEP_NUMBER_DRAWS)) progress = PROGRESS;
    // No step may write the progress before all have read it.
    if (goes_on) arena_barrier();
    if (admits_draws) {
        if (takes(STEP_NUMBER_DRAWS)) number_draws(goes_on);
        if (takes(STEP_MAKE_SPANS)) make_spans();
        if (takes(STEP_MAKE_LISTS)) make_lists();
    }

    // A dispatch has one of these two phases at most, since task shaders run between them.
    bool is_mesh = (batch.phases & PHASE_MESHES) != 0;
    Phase phase =
        Phase(is_mesh, false, batch.lists, first_draw_list(batch.multi_draw_count), batch.free, batch.tasks_end);
    if (is_mesh) phase.end = batch.end;
    if (is_mesh && has(HAS_TASKS)) {
        phase = Phase(true, true, batch.free, progress.task_chunks, progress.tasks_end, batch.end);
    }
    uint done = !goes_on || admits_draws ? 0 : is_mesh ? progress.mesh_chunks : progress.task_chunks;
    if (takes(STEP_COUNT_GROUPS)) count_groups(phase, done);
    if (takes(STEP_NUMBER_CHUNKS)) number_chunks(phase);
    if (takes(STEP_FIT_DRAWS)) fit_draws(phase);
    if (takes(STEP_WRITE_WINDOWS)) {
        finish_phase(phase);
        // In a small batch this invocation has no other work, so the report takes no time of its own.
        if (is_mesh && batch.status != NONE && INVOCATION == WORKGROUP_SIZE / 4) report(phase);
    }
}
