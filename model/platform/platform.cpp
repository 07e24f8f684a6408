#include "model/platform/platform.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstring>
#include <mutex>
#include <pthread.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace scopelens::platform {

std::FILE* takeStandardOutput()
{
    std::FILE* stream = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return stream;
}

void waitForInputToClose()
{
    // With no event asked for, poll() returns only on a hang-up.
    pollfd input{.fd = STDIN_FILENO};
    while (poll(&input, 1, -1) < 0 && errno == EINTR) {
    }
}

bool outputIsTerminal()
{
    return isatty(STDOUT_FILENO) != 0;
}

bool namesStream(const std::filesystem::path& path)
{
    constexpr int mostLinks = 8;
    std::error_code error;
    std::filesystem::path place = std::filesystem::absolute(path, error);
    for (int link = 0; link < mostLinks && !error; ++link) {
        if (std::filesystem::equivalent(place.parent_path(), "/dev/fd", error))
            return true;
        place = place.parent_path() / std::filesystem::read_symlink(place, error);
    }
    return false;
}

void ignoreWriteSignals()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

std::function<bool()> catchInterruptions()
{
    // A signal handler may touch nothing else.
    static volatile std::sig_atomic_t interrupted = 0;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, [](int) { interrupted = 1; });
    return [] { return interrupted != 0; };
}

void onCrash(std::function<void(const char*)> lastWords)
{
    static std::function<void(const char*)> say;
    say = std::move(lastWords);
    for (const int signal : {SIGSEGV, SIGFPE, SIGILL, SIGBUS, SIGABRT}) {
        std::signal(signal, [](int number) { // NOLINT(bugprone-signal-handler)
            std::signal(number, SIG_DFL);
            constexpr unsigned patienceInSeconds = 2;
            alarm(patienceInSeconds);
            say(strsignal(number)); // NOLINT(concurrency-mt-unsafe)
            std::_Exit(EXIT_FAILURE);
        });
    }
}

std::uint64_t cloneBytes(
    [[maybe_unused]] FilePosition from, [[maybe_unused]] FilePosition to, [[maybe_unused]] std::uint64_t length)
{
#ifdef __linux__
    auto source = static_cast<off64_t>(from.offset);
    auto target = static_cast<off64_t>(to.offset);
    const ssize_t taken = copy_file_range(from.descriptor, &source, to.descriptor, &target, length, 0);
    return taken > 0 ? static_cast<std::uint64_t>(taken) : 0;
#else
    return 0;
#endif
}

void withLargeStack(std::function<void()> work)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, largeStackBytes);
    pthread_t thread{};
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    const int failure = pthread_create(&thread, &attributes, run, &work);
    pthread_attr_destroy(&attributes);
    if (failure != 0)
        throw std::bad_alloc();
    pthread_join(thread, nullptr);
}

void releaseFreeMemory()
{
#ifdef __GLIBC__
    // Where another allocator is in use, as under a sanitizer, the first call sets up glibc's, which two may not do at
    // once.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    malloc_trim(0);
#endif
}

std::shared_ptr<void> useNeutralLocale()
{
    locale_t neutral = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (!neutral)
        neutral = newlocale(LC_ALL_MASK, "C", nullptr);
    return {neutral, [previous = uselocale(neutral)](locale_t locale) {
                uselocale(previous);
                freelocale(locale);
            }};
}

} // namespace scopelens::platform
