//! Times frames, each recorded anew.

use std::time::Instant;

use meshemu_tests::vk::{self, PipelineStageFlags as Stage};

use crate::frame::Frame;

/// In milliseconds.
#[derive(Clone, Copy)]
pub struct Time {
    /// From the frame's first timestamp to its last.
    pub frame: f64,
    /// The part of that between reaching each pass and being inside it, if the timer is `split`.
    pub before_passes: f64,
    /// What the thread spent on recording, ending and submitting.
    pub cpu: f64,
}

/// One frame's command buffer, which is reused as a game's would be.
struct Timer<'a> {
    frame: &'a Frame<'a>,
    stamps: u32,
    queries: vk::QueryPool,
    pool: vk::CommandPool,
    buffer: vk::CommandBuffer,
    fence: vk::Fence,
}

impl<'a> Timer<'a> {
    fn new(frame: &'a Frame, split: bool) -> Self {
        let gpu = frame.gpu;
        let stamps = 2 + if split { 2 * frame.shape.passes() } else { 0 };
        let queries = gpu.query_pool(vk::QueryType::TIMESTAMP, stamps, Default::default());
        let pool = gpu.command_pool();
        let buffer = gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
        Self { frame, stamps, queries, pool, buffer, fence: gpu.fence() }
    }

    fn time(&self) -> Time {
        let Self { frame, stamps, queries, buffer, fence, .. } = *self;
        let gpu = frame.gpu;
        unsafe { gpu.reset_command_pool(self.pool, Default::default()) }.unwrap();
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        let start = Instant::now();
        gpu.record_into(buffer, &once, |commands| {
            let stamp =
                |stage, query| unsafe { gpu.cmd_write_timestamp(buffer, stage, queries, query) };
            unsafe { gpu.cmd_reset_query_pool(buffer, queries, 0, stamps) };
            stamp(Stage::TOP_OF_PIPE, 0);
            let mut inner = 2..stamps;
            frame.record(commands, || {
                inner.next().into_iter().for_each(|query| stamp(Stage::BOTTOM_OF_PIPE, query))
            });
            stamp(Stage::BOTTOM_OF_PIPE, 1);
        });
        let (recorded, buffers) = (Instant::now(), [buffer]);
        let info = vk::SubmitInfo::default().command_buffers(&buffers);
        unsafe { gpu.queue_submit(gpu.queue(), &[info], fence) }.unwrap();
        let cpu = start.elapsed().as_secs_f64() * 1e3;
        unsafe { gpu.wait_for_fences(&[fence], true, u64::MAX) }.unwrap();
        let wall = recorded.elapsed().as_secs_f64() * 1e3;
        unsafe { gpu.reset_fences(&[fence]) }.unwrap();

        let period = f64::from(gpu.properties.limits.timestamp_period) * 1e-6;
        let spans: Vec<_> = (gpu.query_results::<1>(queries, stamps as usize).chunks(2))
            .map(|pair| (pair[1][0] as f64 - pair[0][0] as f64) * period)
            .collect();
        // Lavapipe takes a timestamp when it next rasterises, which may be after the compute work.
        let frame = if gpu.is_software() { wall } else { spans[0] };
        Time { frame, before_passes: spans[1..].iter().sum(), cpu }
    }
}

impl Drop for Timer<'_> {
    fn drop(&mut self) {
        self.frame.gpu.destroy(self.fence);
        self.frame.gpu.destroy(self.pool);
        self.frame.gpu.destroy(self.queries);
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Each frame's medians of `runs`, after a few more. They take turns, to see the same clocks.
pub fn medians(frames: &[Frame], runs: usize, split: bool) -> Vec<Time> {
    let timers: Vec<_> = frames.iter().map(|frame| Timer::new(frame, split)).collect();
    let round = |_| timers.iter().map(Timer::time).collect::<Vec<_>>();
    (0..runs.div_ceil(2).min(4)).map(round).for_each(drop);
    let rounds: Vec<_> = (0..runs).map(round).collect();
    let of = |index: usize, part: fn(&Time) -> f64| {
        median(rounds.iter().map(|round| part(&round[index])).collect())
    };
    (0..frames.len())
        .map(|index| Time {
            frame: of(index, |time| time.frame),
            before_passes: of(index, |time| time.before_passes),
            cpu: of(index, |time| time.cpu),
        })
        .collect()
}
