// Stands in for NVIDIA's driver and for NVRTC, and runs the kernels on the processor.
//
// The image that it "compiles" is the source itself, which `c++` builds when it is loaded. It is as
// strict as a GPU or more: new memory holds garbage, an access past a buffer's end or a misaligned
// one is a crash, and each call needs a current context. INTRINSICS is the path of `intrinsics.h`.

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>
#include <sstream>
#include <string>

enum Result { SUCCESS, INVALID_VALUE, OUT_OF_MEMORY, INVALID_IMAGE = 200, INVALID_CONTEXT, NOT_FOUND = 500 };
typedef void Launch(const unsigned* sizes, void** arguments);

const size_t MEMORY = 4ULL << 30, GUARD = 1 << 20;
static thread_local void* context;
static thread_local std::map<char*, size_t> buffers;

static size_t whole_pages(size_t bytes) { return (bytes + getpagesize() - 1) / getpagesize() * getpagesize(); }
static size_t aligned(size_t bytes) { return (bytes + 15) / 16 * 16; }

static bool is_in_buffer(const char* start, size_t bytes) {
    auto after = buffers.upper_bound((char*)start);
    return after != buffers.begin() && (--after, start + bytes <= after->first + after->second);
}

static void* build(const std::string& source) {
    std::string path = std::filesystem::temp_directory_path() / "kernels-XXXXXX", exports;
    close(mkstemp(path.data()));
    std::istringstream lines(source);
    for (std::string line; getline(lines, line);)
        if (line.rfind("KERNEL ", 0) == 0) exports += "EXPORT(" + line.substr(7, line.find('(') - 7) + ")\n";
    std::string command = "c++ -std=c++17 -O2 -shared -fPIC -Wl,-Bsymbolic -fno-strict-aliasing -fsanitize=alignment"
                          " -fsanitize-undefined-trap-on-error -include '" INTRINSICS "' -x c++ - -o '" + path + "'";
    FILE* compiler = popen(command.c_str(), "w");
    fputs((source + exports).c_str(), compiler);
    void* library = pclose(compiler) ? nullptr : dlopen(path.c_str(), RTLD_NOW);
    unlink(path.c_str());
    return library;
}

extern "C" {

Result nvrtcCreateProgram(std::string** program, const char* source) { return *program = new std::string(source), SUCCESS; }
Result nvrtcDestroyProgram(std::string** program) { return delete *program, SUCCESS; }
Result nvrtcCompileProgram() { return SUCCESS; }
Result nvrtcGetCUBINSize(std::string* program, size_t* size) { return *size = program->size() + 1, SUCCESS; }
Result nvrtcGetCUBIN(std::string* program, char* image) { return strcpy(image, program->c_str()), SUCCESS; }

Result cuInit() { return SUCCESS; }
Result cuGetErrorString(int, const char** text) { return *text = "the emulator refuses", SUCCESS; }
Result cuDeviceGet(int* device) { return *device = 0, SUCCESS; }
Result cuDeviceGetName(char* name) { return strcpy(name, "an emulated GPU"), SUCCESS; }
Result cuDeviceGetAttribute(int* value) { return *value = 0, SUCCESS; }
Result cuDevicePrimaryCtxRetain(void** primary) { return *primary = (void*)&MEMORY, SUCCESS; }
Result cuCtxSetCurrent(void* current) { return context = current, SUCCESS; }

// It reports little, which keeps a ring of the default size small.
Result cuMemGetInfo_v2(size_t* free, size_t* total) { return *free = *total = 64 << 20, SUCCESS; }

Result cuMemAlloc_v2(char** start, size_t bytes) {
    if (!context) return INVALID_CONTEXT;
    if (bytes == 0 || bytes > MEMORY) return bytes ? OUT_OF_MEMORY : INVALID_VALUE;
    char* pages = (char*)mmap(nullptr, whole_pages(bytes) + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + GUARD, whole_pages(bytes), PROT_READ | PROT_WRITE)) return OUT_OF_MEMORY;
    *start = pages + GUARD + whole_pages(bytes) - aligned(bytes);
    buffers[*start] = bytes;
    return memset(*start, 0x7b, bytes), SUCCESS;
}

Result cuMemFree_v2(char* start) {
    size_t bytes = buffers.at(start);
    buffers.erase(start);
    return munmap(start + aligned(bytes) - whole_pages(bytes) - GUARD, whole_pages(bytes) + 2 * GUARD), SUCCESS;
}

Result cuMemsetD8_v2(char* start, unsigned char byte, size_t bytes) {
    return is_in_buffer(start, bytes) ? memset(start, byte, bytes), SUCCESS : INVALID_VALUE;
}

Result cuMemcpyHtoD_v2(char* device, const char* host, size_t bytes) {
    return is_in_buffer(device, bytes) ? memcpy(device, host, bytes), SUCCESS : INVALID_VALUE;
}

Result cuMemcpyDtoH_v2(char* host, const char* device, size_t bytes) {
    return is_in_buffer(device, bytes) ? memcpy(host, device, bytes), SUCCESS : INVALID_VALUE;
}

Result cuModuleLoadData(void** module, const char* source) {
    static std::mutex mutex;
    static std::map<std::string, void*> built;
    if (!context) return INVALID_CONTEXT;
    std::lock_guard<std::mutex> lock(mutex);
    if (!built.count(source)) built[source] = build(source);
    return (*module = built[source]) ? SUCCESS : INVALID_IMAGE;
}

Result cuModuleGetFunction(void** function, void* module, const char* name) {
    return (*function = dlsym(module, (std::string("launch_") + name).c_str())) ? SUCCESS : NOT_FOUND;
}

Result cuLaunchKernel(Launch* launch, unsigned columns, unsigned rows, unsigned layers, unsigned threads,
        unsigned, unsigned, unsigned, void*, void** arguments) {
    if (!context) return INVALID_CONTEXT;
    if (columns == 0 || rows == 0 || rows > 65535 || layers != 1 || threads > 1024) return INVALID_VALUE;
    unsigned sizes[] = {columns, rows, threads};
    return launch(sizes, arguments), SUCCESS;
}

}
