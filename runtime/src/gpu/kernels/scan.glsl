// For `alloc`: sums that saturate, and prefix sums over all invocations.

const uint SATURATED = 0x7fffffffu;
shared uvec2 partial[WORKGROUP_SIZE];

uint add(uint a, uint b) { return min(a + b, SATURATED); }
uvec2 add(uvec2 a, uvec2 b) { return min(a + b, uvec2(SATURATED)); }
uint times(uint a, uint b) {
    uvec2 product = multiply(a, b);
    return product.y != 0 ? SATURATED : min(product.x, SATURATED);
}
uint divide_up(uint a, uint b) { return (a + b - 1) / b; }

// Lets all invocations of a workgroup read what any has written to the arena.
void arena_barrier() {
    // `groupMemoryBarrier` also covers images, for which NVIDIA's driver waits for the whole GPU.
    // This narrower barrier is enough on every driver, so it can stay.
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
        gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
}

// The start and end of this invocation's share of n elements.
uvec2 own_share(uint n) { return min(uvec2(INVOCATION, INVOCATION + 1) * divide_up(n, INVOCATIONS), uvec2(n)); }

// The sum of `value` over the workgroup's invocations before this one. Only the first n may have any.
uvec2 scan_workgroup(uvec2 value, uint n, out uvec2 sum) {
    uint own = gl_LocalInvocationIndex, busy = clamp(n, 1u, WORKGROUP_SIZE);
    barrier();
    partial[own] = value;
    barrier();
    for (uint step = 1; step < busy; step *= 2) {
        if (own >= step) value = add(value, partial[own - step]);
        barrier();
        partial[own] = value;
        barrier();
    }
    sum = partial[busy - 1];
    return own == 0 ? NONE : partial[min(own, busy) - 1];
}

ARRAY_OF(uvec2, Sums, 8, coherent);

// The sum of `value` over all invocations `before` this one, where they share n elements.
//
// Workgroups cannot wait for each other, so with several, a step that calls this runs twice. The first time,
// each workgroup leaves its own sum, and this returns false for the step to stop there. Up to this call, a
// step must therefore not change what it reads.
bool scan(uvec2 value, uint n, out uvec2 before, out uvec2 sum) {
    before = scan_workgroup(value, n, sum);
    if (IS_ONE_WORKGROUP) return true;
    Sums sums = Sums(in_arena(batch.progress + SIZE_Progress));
    if (takes(STEP_ONLY_SUMS)) {
        if (gl_LocalInvocationIndex == 0) sums.at[gl_WorkGroupID.x] = sum;
        return false;
    }
    sum = NONE;
    for (uint workgroup = 0; workgroup < gl_NumWorkGroups.x; workgroup++) {
        if (workgroup == gl_WorkGroupID.x) before = add(before, sum);
        sum = add(sum, sums.at[workgroup]);
    }
    return true;
}
