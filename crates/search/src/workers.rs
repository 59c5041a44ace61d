//! Runs a round's jobs on every core, and returns their results in the order of the jobs.

pub(crate) struct Workers {
    /// `None` if there is to be one thread, or no other can be started.
    #[cfg(not(target_arch = "wasm32"))]
    pool: Option<rayon::ThreadPool>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Workers {
    pub fn new(threads: usize) -> Self {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
        Self { pool: (threads != 1).then(|| builder.build().ok()).flatten() }
    }

    pub fn map<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J) -> T + Sync + Send,
    ) -> Vec<T> {
        use rayon::prelude::*;
        match &self.pool {
            Some(pool) => pool.install(|| jobs.into_par_iter().with_max_len(1).map(work).collect()),
            None => jobs.into_iter().map(work).collect(),
        }
    }
}

#[cfg(target_arch = "wasm32")]
impl Workers {
    pub fn new(_threads: usize) -> Self {
        Self {}
    }

    pub fn map<J, T>(&self, jobs: Vec<J>, work: impl Fn(J) -> T) -> Vec<T> {
        jobs.into_iter().map(work).collect()
    }
}
