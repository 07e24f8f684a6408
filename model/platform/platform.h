#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>

// Every call to the operating system that neither Qt nor the standard library offers. It uses no Qt, so that a helper
// program need not load that.
namespace scopelens::platform {

/// Returns a stream to what was standard output. Whatever is printed there from now on goes to standard error.
std::FILE* takeStandardOutput();
/// Returns when the other end of standard input has been closed, without reading from it.
void waitForInputToClose();
bool outputIsTerminal();
/// Whether the path stands for a stream of this process, as /dev/stdout does, whatever that is connected to.
bool namesStream(const std::filesystem::path& path);

/// Makes a closed pipe and a limit on the size of files fail the write, where they would end the program.
void ignoreWriteSignals();
/// From now on, Ctrl+C and requests to terminate do not end the program. The result tells whether one has come.
std::function<bool()> catchInterruptions();

/// Calls `lastWords` with the name of a fatal signal, and then ends the program. It is a last try: nothing is safe
/// then.
void onCrash(std::function<void(const char*)> lastWords);

/// A position in an open file.
struct FilePosition {
    int descriptor = -1;
    std::uint64_t offset = 0;
};

/// Lets the file system copy the bytes, or share their blocks where it can. Returns how many it took, which may be 0.
std::uint64_t cloneBytes(FilePosition from, FilePosition to, std::uint64_t length);

/// Walks recurse once for each level of nesting, and a thread's own stack may be as small as 512 KiB.
inline constexpr std::size_t largeStackBytes = 32 << 20;
/// Runs the work, which must not throw, on a thread with such a stack, and waits for it.
void withLargeStack(std::function<void()> work);

/// Hands freed memory back to the system. The allocator would keep a model's millions of small blocks for itself.
void releaseFreeMemory();

/// While the result lives, C libraries on this thread see a decimal point and UTF-8, whatever the user's locale.
[[nodiscard]] std::shared_ptr<void> useNeutralLocale();

} // namespace scopelens::platform
