//! Large pages, as Windows calls huge ones. Only a user with the right "Lock pages in memory" gets
//! them.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::{NonNull, null, null_mut};

use once_cell::sync::Lazy;
use windows_sys::Win32::Foundation::{CloseHandle, ERROR_SUCCESS, GetLastError};
use windows_sys::Win32::Security::{
    AdjustTokenPrivileges, LookupPrivilegeValueW, SE_LOCK_MEMORY_NAME, SE_PRIVILEGE_ENABLED,
    TOKEN_ADJUST_PRIVILEGES, TOKEN_PRIVILEGES,
};
use windows_sys::Win32::System::Memory::{
    GetLargePageMinimum, MEM_COMMIT, MEM_LARGE_PAGES, MEM_RELEASE, MEM_RESERVE, PAGE_READWRITE,
    VirtualAlloc, VirtualFree,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// Zeroed memory in large pages.
pub struct LargePages(NonNull<c_void>);

impl LargePages {
    /// At least so many bytes, or `None` if the user lacks the right or too few such pages are free.
    pub fn new(bytes: usize) -> Option<Self> {
        static MAY_LOCK: Lazy<bool> = Lazy::new(enable_locking);
        if !*MAY_LOCK {
            return None;
        }
        // SAFETY: the first call only reads a setting, and the second touches no existing memory.
        unsafe {
            let bytes = bytes.checked_next_multiple_of(GetLargePageMinimum())?;
            let kind = MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES;
            NonNull::new(VirtualAlloc(null(), bytes, kind, PAGE_READWRITE)).map(Self)
        }
    }

    /// The first byte.
    pub fn start(&self) -> NonNull<u8> {
        self.0.cast()
    }
}

impl Drop for LargePages {
    fn drop(&mut self) {
        // SAFETY: the address came from `VirtualAlloc`, and is freed only here.
        unsafe { VirtualFree(self.0.as_ptr(), 0, MEM_RELEASE) };
    }
}

/// Turns on this process's privilege to lock memory, and returns whether the user has it.
fn enable_locking() -> bool {
    let mut token = null_mut();
    let mut wanted = TOKEN_PRIVILEGES { PrivilegeCount: 1, ..TOKEN_PRIVILEGES::default() };
    wanted.Privileges[0].Attributes = SE_PRIVILEGE_ENABLED;
    // SAFETY: each pointer is null where the call allows it, or else points to a live local. The
    // token is used only while it is open.
    unsafe {
        if OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &mut token) == 0 {
            return false;
        }
        let id = &mut wanted.Privileges[0].Luid;
        // The adjustment succeeds even for a user without the right, who shows in the last error.
        let is_enabled = LookupPrivilegeValueW(null(), SE_LOCK_MEMORY_NAME, id) != 0
            && AdjustTokenPrivileges(token, 0, &wanted, 0, null_mut(), null_mut()) != 0
            && GetLastError() == ERROR_SUCCESS;
        CloseHandle(token);
        is_enabled
    }
}
