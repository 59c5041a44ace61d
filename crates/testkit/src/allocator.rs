//! An allocator that counts, per thread, so that tests can run side by side.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
    static LIVE: Cell<i64> = const { Cell::new(0) };
}

/// Install it with `#[global_allocator] static COUNTER: CountingAllocator = CountingAllocator;`.
#[derive(Debug)]
pub struct CountingAllocator;

// SAFETY: every call goes to the system allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        LIVE.set(LIVE.get() + layout.size() as i64);
        // SAFETY: the caller upholds `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size() as i64);
        // SAFETY: the caller upholds `dealloc`'s contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many times `work` allocates on this thread.
pub fn allocations(work: impl FnOnce()) -> u64 {
    assert_installed();
    let before = CALLS.get();
    work();
    CALLS.get() - before
}

/// Bytes that this thread has allocated and not freed.
pub fn live_bytes() -> i64 {
    assert_installed();
    LIVE.get()
}

fn assert_installed() {
    let before = CALLS.get();
    drop(std::hint::black_box(Box::new(0_u8)));
    assert!(CALLS.get() > before, "make CountingAllocator this test's #[global_allocator]");
}
