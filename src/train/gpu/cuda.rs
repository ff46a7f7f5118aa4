//! All the calls to NVIDIA's driver and to its compiler, NVRTC. Both are loaded on first use.
//!
//! Everything goes through the default stream, so copies and kernels run in the order of the calls.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::marker::PhantomData;
use std::ptr;

use bytemuck::Pod;
use cudarc::driver::result as driver;
use cudarc::driver::sys::{self, CUdevice_attribute as Attribute};
use cudarc::nvrtc;

use super::GpuError;
use crate::train::fit::adam::Stride;

/// How many threads a block has.
pub const BLOCK: usize = 256;

/// Turns the driver's error into one that says what was being done.
fn doing(action: &str) -> impl FnOnce(driver::DriverError) -> GpuError {
    move |error| GpuError::Driver { action: action.into(), cause: cause(error) }
}

fn cause(error: driver::DriverError) -> String {
    format!("{} ({:?})", error.error_string().unwrap_or_default().to_string_lossy(), error.0)
}

/// Compiles `source` to machine code for an `architecture` such as 90.
pub fn compile(source: &str, architecture: u32) -> Result<Vec<u8>, GpuError> {
    // SAFETY: NVIDIA's libraries are made to be loaded at run time.
    if !unsafe { nvrtc::sys::is_culib_present() } {
        return Err(GpuError::NoCompiler);
    }
    let failed = |error: nvrtc::result::NvrtcError| GpuError::Compiler(format!("{:?}", error.0));
    let source = CString::new(source).expect("the source is text");
    let options = ["--std=c++17".into(), format!("--gpu-architecture=sm_{architecture}")];
    let mut program = nvrtc::result::create_program(&source, None).map_err(failed)?;
    // SAFETY: the program lives until the last call, a log ends in a zero, and the image gets the
    // room that NVRTC asks for.
    unsafe {
        if nvrtc::result::compile_program(program, &options).is_err() {
            let log = nvrtc::result::get_program_log(program).map_err(failed)?;
            let log = CStr::from_ptr(log.as_ptr()).to_string_lossy();
            return Err(GpuError::Compiler(log.trim().into()));
        }
        let mut size = 0;
        nvrtc::sys::nvrtcGetCUBINSize(program, &mut size).result().map_err(failed)?;
        let mut image = vec![0_u8; size];
        nvrtc::sys::nvrtcGetCUBIN(program, image.as_mut_ptr().cast()).result().map_err(failed)?;
        nvrtc::sys::nvrtcDestroyProgram(&mut program).result().map_err(failed)?;
        Ok(image)
    }
}

/// The first GPU, which the thread that opened it may use.
pub struct Card {
    /// What its maker calls it.
    pub name: String,
    /// Its compute capability, such as 90 for 9.0.
    pub architecture: u32,
    _thread: PhantomData<*const ()>,
}

impl Card {
    /// Opens the first GPU that `CUDA_VISIBLE_DEVICES` leaves.
    pub fn open() -> Result<Self, GpuError> {
        // SAFETY: NVIDIA's libraries are made to be loaded at run time.
        if !unsafe { sys::is_culib_present() } {
            return Err(GpuError::NoGpu("its driver's library, libcuda, is not installed".into()));
        }
        let open = || {
            driver::init()?;
            let device = driver::device::get(0)?;
            // SAFETY: the device is the driver's, and its context is never released.
            let [major, minor] = unsafe {
                driver::ctx::set_current(driver::primary_ctx::retain(device)?)?;
                [
                    Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
                    Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
                ]
                .map(|attribute| driver::device::get_attribute(device, attribute))
            };
            let architecture = (10 * major? + minor?).cast_unsigned();
            Ok(Self { name: driver::device::get_name(device)?, architecture, _thread: PhantomData })
        };
        open().map_err(|error| GpuError::NoGpu(cause(error)))
    }

    /// Loads the kernels in an `image` that [`compile`] made.
    pub fn load(&self, image: &[u8]) -> Result<Device, GpuError> {
        // SAFETY: the image is whole, and the driver reads it only during the call.
        let module = unsafe { driver::module::load_data(image.as_ptr().cast()) };
        module.map(Device).map_err(doing("loading the kernels"))
    }
}

/// A GPU with its kernels loaded.
#[derive(Clone, Copy)]
pub struct Device(sys::CUmodule);

impl Device {
    /// How many bytes are not in use.
    pub fn free_memory(self) -> Result<usize, GpuError> {
        Ok(driver::mem_get_info().map_err(doing("asking for the free memory"))?.0)
    }

    /// Room for `len` items, which may hold anything.
    pub fn buffer<T: Pod>(self, len: usize) -> Result<Buffer<T>, GpuError> {
        let bytes = len.saturating_mul(size_of::<T>()).max(1);
        // SAFETY: any bits are valid items.
        let address = unsafe { driver::malloc_sync(bytes) };
        let address = address.map_err(doing(&format!("reserving {} MiB", bytes >> 20)))?;
        Ok(Buffer { address, len, _items: PhantomData })
    }

    /// A copy of `items`.
    pub fn upload<T: Pod>(self, items: &[T]) -> Result<Buffer<T>, GpuError> {
        let buffer = self.buffer(items.len())?;
        buffer.write(0, items).map(|()| buffer)
    }

    /// Starts a kernel on a grid of `rows`, each with `threads` or a few more. The `arguments` must
    /// be those that its source names. A fault in a kernel shows in one of the calls after it.
    pub fn launch(
        self,
        kernel: &str,
        (threads, rows): (usize, usize),
        arguments: &[&dyn Argument],
    ) -> Result<(), GpuError> {
        let name = CString::new(kernel).expect("a name is text");
        let mut pointers: Vec<_> = arguments.iter().map(|argument| argument.pointer()).collect();
        let (grid, block) =
            ((threads.div_ceil(BLOCK) as u32, rows as u32, 1), (BLOCK as u32, 1, 1));
        // SAFETY: the driver copies the arguments during the call, and a kernel reaches only the
        // GPU's memory.
        let launched = unsafe {
            driver::module::get_function(self.0, name).and_then(|function| {
                driver::launch_kernel(function, grid, block, 0, ptr::null_mut(), &mut pointers)
            })
        };
        launched.map_err(|error| doing(&format!("starting the kernel {kernel}"))(error))
    }
}

/// Items in the GPU's memory.
pub struct Buffer<T> {
    address: u64,
    len: usize,
    _items: PhantomData<*mut T>,
}

impl<T: Pod> Buffer<T> {
    /// How many items there is room for.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The address of `count` items from `start` on, for a kernel's pointer.
    pub fn part(&self, start: usize, count: usize) -> u64 {
        assert!(start + count <= self.len, "the items lie within the buffer");
        self.address + (start * size_of::<T>()) as u64
    }

    /// Copies `items` in, from `start` on.
    pub fn write(&self, start: usize, items: &[T]) -> Result<(), GpuError> {
        if items.is_empty() {
            return Ok(());
        }
        // SAFETY: `part` checks the range.
        unsafe { driver::memcpy_htod_sync(self.part(start, items.len()), items) }
            .map_err(doing("copying to the GPU"))
    }

    /// Copies the first items out, once all kernels have ended.
    pub fn read(&self, items: &mut [T]) -> Result<(), GpuError> {
        if items.is_empty() {
            return Ok(());
        }
        let address = self.part(0, items.len());
        // SAFETY: `part` checks the range, and any bits are valid items.
        unsafe { driver::memcpy_dtoh_sync(items, address) }.map_err(doing("copying from the GPU"))
    }

    /// The first `count` items.
    pub fn first(&self, count: usize) -> Result<Vec<T>, GpuError> {
        let mut items = vec![T::zeroed(); count];
        self.read(&mut items).map(|()| items)
    }

    /// Sets every byte to zero.
    pub fn clear(&self) -> Result<(), GpuError> {
        // SAFETY: the range is the buffer's own.
        unsafe { driver::memset_d8_sync(self.address, 0, (self.len * size_of::<T>()).max(1)) }
            .map_err(doing("clearing memory"))
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: the buffer owns the memory, and the driver waits for the kernels that use it.
        let _ = unsafe { driver::free_sync(self.address) };
    }
}

/// A value that a kernel can take.
pub trait Argument {
    /// Where the value's bytes are.
    fn pointer(&self) -> *mut c_void {
        ptr::from_ref(self).cast_mut().cast()
    }
}

/// For an `int`. CUDA runs only on little-endian machines, where the low half comes first.
impl Argument for usize {}
/// For a `u64` or a pointer.
impl Argument for u64 {}
impl Argument for i32 {}
impl Argument for f32 {}
impl Argument for Stride {}

impl<T> Argument for Buffer<T> {
    fn pointer(&self) -> *mut c_void {
        self.address.pointer()
    }
}
