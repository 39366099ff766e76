// Written by scripts/generate from the Rust layouts. Do not edit.

const uint CHUNK_ALIGN = 256u;
const uint DATA_ALIGN = 16u;
const uint INSTANCE_SHIFT = 22u;
const uint ADDRESS_BITS = 49u;
const uint INDEX_BITS = 16u;
const uint VERTEX_CULLED_BIT = 30u;
const uint CULL_POSITIVE = 1u;
const uint CULL_NEGATIVE = 2u;
const uint CULL_OUTSIDE = 4u;
const uint CULL_SMALL = 8u;
const uint CHUNKS_A_PROBE = 61u;
const uint ASSEMBLY_LEADING_INSTANCE = 8u;
const uint MAX_GROUPS = 4194304u;
const uint MAX_TASK_CHUNK = 256u;
const uint MAX_OUTPUTS = 256u;
const uint MAX_PAYLOAD = 16384u;
const uint PHASE_DRAWS = 1u;
const uint PHASE_TASKS = 2u;
const uint PHASE_MESHES = 4u;
const uint PHASE_CONTINUE = 8u;
const uint HAS_TASKS = 1u;
const uint HAS_LISTS = 2u;
const uint HAS_STREAMS = 4u;
const uint HAS_COUNTS = 8u;
const uint STEP_NUMBER_DRAWS = 1u;
const uint STEP_MAKE_SPANS = 2u;
const uint STEP_MAKE_LISTS = 4u;
const uint STEP_COUNT_GROUPS = 8u;
const uint STEP_NUMBER_CHUNKS = 16u;
const uint STEP_FIT_DRAWS = 32u;
const uint STEP_WRITE_WINDOWS = 64u;
const uint ALL_STEPS = 127u;
const uint STEP_ONLY_SUMS = 128u;
const uint QUERY_INVOCATIONS = 64u;
const uint MAX_DISPATCH = 65535u;
const uint UNIT_BYTES = 64u;
const uint TOTAL_TASK_GROUPS = 0u;
const uint TOTAL_MESH_GROUPS = 1u;
const uint TOTAL_PRIMITIVES = 2u;
const uint TOTAL_BYTES = 3u;
const uint WORD_FROM_PUSH = 1u;
const uint WORD_FROM_INDEX = 2u;

struct CullScore {
    uint groups;
    uint generated;
    uint dropped;
    uint reserved;
};
const uint SIZE_CullScore = 16u;

struct Launch {
    uvec2 window;
    uvec2 arena;
    uvec2 score;
    uint probing;
    uint reserved;
};
const uint SIZE_Launch = 32u;

struct Window {
    uint dispatch[3];
    uint chunks;
    uvec2 lists;
    uint list_count;
    uint first_chunk;
    uint memory;
    uint group_bytes;
    uint assembly;
    uint cull;
    float viewport[4];
};
const uint SIZE_Window = 64u;

struct SpanList {
    uint first_chunk;
    uint chunk_groups;
    uint start;
    uint end;
    uvec2 spans;
    uint span_count;
    uint payloads;
    uint memory;
    uint results;
    uint result_stride;
    uint groups_before;
    uint origin[2];
    uint reserved[2];
};
const uint SIZE_SpanList = 64u;

struct Span {
    uint first;
    uint count;
    uvec2 record;
    uint grid[3];
    uint draw_index;
};
const uint SIZE_Span = 32u;

struct ChunkDraw {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint vertex_offset;
    uint first_instance;
    uint groups;
    uint generated;
    uint bytes;
};
const uint SIZE_ChunkDraw = 32u;

struct Constants {
    uvec2 arena;
    uvec2 pieces;
    uvec2 runs;
    uvec2 multi_draws;
    uvec2 status;
    uvec2 totals;
    uint piece_count;
    uint run_count;
    uint multi_draw_count;
    uint phases;
    uint steps;
    uint features;
    uint workgroups;
    uint windows;
    uint progress;
    uint draw_counts;
    uint first_draws;
    uint spans;
    uint lists;
    uint free;
    uint tasks_end;
    uint end;
    uint span_room;
    uint extras;
    uint extra_bytes;
    uint reserved;
};
const uint SIZE_Constants = 128u;

struct Piece {
    uvec2 record;
    uvec2 arguments;
    uvec2 count;
    uvec2 predicate;
    uvec2 sequences;
    uint inverted;
    uint multi_draw;
    uint stride;
    uint grid[3];
    uint skip;
    uint take;
    uint action;
    uint max_draws;
};
const uint SIZE_Piece = 80u;

struct Run {
    uint first_multi_draw;
    uint end_multi_draw;
    uint group_bytes[2];
    uint views;
    uint assembly;
    uint cull;
    uint reserved;
    float viewport[4];
};
const uint SIZE_Run = 48u;

struct MultiDraw {
    uvec2 task_counter;
    uvec2 mesh_counter;
    uvec2 primitive_counter;
    uint first_piece;
    uint end_piece;
    uint group_bytes[2];
    uint most_groups[2];
    uint usual_groups;
    uint draws;
    uint draw_stride;
    uint draw_room;
    uint draws_all;
    uint task_weight;
    uint mesh_weight;
    uint primitive_weight;
    uint corners;
    uint reserved[3];
};
const uint SIZE_MultiDraw = 96u;

struct Progress {
    uint draws_done;
    uint draws;
    uint task_chunks;
    uint tasks_end;
    uint task_units;
    uint mesh_chunks;
    uint groups;
    uint chunks;
    uint units;
    uint admitted;
    uint reserved[2];
};
const uint SIZE_Progress = 48u;

struct Status {
    uint multi_draws_left;
    uint phase;
    uint draws;
    uint task_units;
    uint mesh_units;
};
const uint SIZE_Status = 20u;

struct QuerySum {
    uvec2 fetched;
    uvec2 shadow;
    uvec2 target;
    uvec2 target_stride;
    uint queries;
    uint values;
    uint driver_values;
    uint fetched_stride;
    uint flags;
    uint reserved;
};
const uint SIZE_QuerySum = 56u;

struct Sequences {
    uint record_words;
    uint stream_words;
    uint reserved[2];
};
const uint SIZE_Sequences = 16u;

struct Extra {
    uint sequence;
    uint draw;
    uint end_span;
    uint reserved;
};
const uint SIZE_Extra = 16u;
