//! The plan's invariants, on seeded random draws.

use meshemu_rewrite::abi::{SLOT_ALIGN, Span};

use super::batches::{Request, Work};
use super::*;

const SPAN: u64 = size_of::<Span>() as u64;

fn cost(random: &mut fastrand::Rng) -> Cost {
    let slot_bytes = SLOT_ALIGN << random.u32(0..10);
    let task = TaskCost {
        payload_bytes: 16 * random.u32(0..1025),
        emit_bound: random.bool().then(|| random.u32(0..70)),
    };
    Cost {
        slot_bytes,
        group_bytes: slot_bytes + 8 + 12 * random.u32(0..257),
        task: (random.u8(0..3) == 0).then_some(task),
    }
}

fn requests(random: &mut fastrand::Rng) -> Vec<Request> {
    let (indirect, mut last) = (random.bool(), cost(random));
    let mut next = |at| {
        let joins_run = at != 0 && random.bool();
        if !joins_run {
            last = cost(random);
        }
        let size = 1 << random.u32(0..15);
        let count = random.u32(1..=size);
        let work =
            if indirect && random.u8(0..8) == 0 { Work::Draws(count) } else { Work::Groups(count) };
        Request {
            at,
            context: 0,
            cost: last,
            work,
            predicated: random.u8(0..50) == 0,
            joins_run,
            joins_call: random.bool(),
        }
    };
    (0..60).map(&mut next).collect()
}

fn plan(requests: &[Request], capacity: u64) -> Plan {
    let mut plan = Plan::default();
    plan.restart(capacity);
    requests.iter().for_each(|request| plan.add(request));
    plan
}

fn check_order(plan: &Plan, requests: &[Request]) {
    let mut pieces = plan.pieces.iter().peekable();
    for request in requests {
        let (Work::Groups(total) | Work::Draws(total)) = request.work;
        let mut done = 0;
        while let Some(piece) = pieces.next_if(|piece| piece.at == request.at) {
            assert!(piece.skip == done && piece.take > 0);
            done += piece.take;
        }
        assert_eq!(done, total, "every group is planned once, in order");
    }
    let mut next = 0;
    for batch in &plan.batches {
        for (groups, is_call) in
            [(&plan.runs[batch.runs.clone()], false), (&plan.calls[batch.calls.clone()], true)]
        {
            assert!(
                groups.iter().cloned().flatten().eq(next..batch.pieces.end),
                "runs and calls tile their batch"
            );
            let mut joined = groups
                .iter()
                .flat_map(|group| group.clone().skip(1))
                .map(|piece| &requests[plan.pieces[piece].at]);
            assert!(joined.all(|request| request.joins_run && (request.joins_call || !is_call)));
        }
        next = batch.pieces.end;
    }
    assert_eq!(next, plan.pieces.len());
}

fn check_fit(plan: &Plan, requests: &[Request], arena: u64) {
    for batch in &plan.batches {
        let layout = batch.layout(arena);
        let item_room = u64::from(layout.items_end - layout.free);
        let group_room = u64::from(layout.end - layout.items_end.next_multiple_of(SLOT_ALIGN));
        let (mut items, mut groups) = (0, 0);
        for piece in &plan.pieces[batch.pieces.clone()] {
            let (request, take) = (&requests[piece.at], u64::from(piece.take));
            let item = request.cost.task.map_or(0, |task| u64::from(task.payload_bytes)) + SPAN;
            let group = u64::from(request.cost.group_bytes);
            assert!(batch.on_device || request.cost.task.is_none() && !request.predicated);
            if batch.readback {
                assert!(item <= item_room && group <= group_room, "every round gets on");
                continue;
            }
            assert!(matches!(request.work, Work::Groups(_)));
            items += request.cost.task.map_or(item, |_| take * item);
            groups +=
                take * group * request.cost.task.map_or(1, |task| task.emit_bound.unwrap().into());
        }
        assert!(
            items <= item_room && groups <= group_room,
            "a batch with no readback fits at worst"
        );
    }
}

#[test]
fn plans_cover_every_group_in_order_and_fit_their_arena() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let requests = requests(&mut random);
        let least = least_arena(
            requests.iter().map(|request| request.cost.group_bytes).max().unwrap().max(16384 + 48),
        );
        let capacity = least.max(1 << random.u32(20..31));
        let plan = plan(&requests, capacity);
        assert!(plan.needs() <= capacity, "seed {seed}");
        check_order(&plan, &requests);
        check_fit(&plan, &requests, plan.needs().max(least));
        check_fit(&plan, &requests, capacity);
    }
}

#[test]
fn known_counts_take_one_batch_and_no_readback() {
    let task = Some(TaskCost { payload_bytes: 128, emit_bound: Some(1) });
    let cost = Cost { slot_bytes: 2048, group_bytes: 3544, task };
    let draw = |at| Request {
        at,
        context: 0,
        cost,
        work: Work::Groups(4),
        predicated: false,
        joins_run: true,
        joins_call: true,
    };
    let requests: Vec<_> = (0..10_000).map(draw).collect();
    let roomy = plan(&requests, 256 << 20);
    assert_eq!((roomy.batches.len(), roomy.runs.len(), roomy.calls.len()), (1, 1, 1));
    let tight = plan(&requests, 1 << 20);
    assert!(tight.batches.len() > 100 && !tight.has_readback());
}
