#pragma once

#include "model/platform/platform.h"

#include <atomic>
#include <future>

namespace scopelens {

/// As std::async, but with a stack that holds a walk through the deepest model.
template <class Work> auto inBackground(Work work)
{
    return std::async(std::launch::async, [work = std::move(work)] {
        std::packaged_task<decltype(work())()> task(work);
        platform::withLargeStack(std::ref(task));
        return task.get_future().get();
    });
}

/// Calls `work` with each index below `count`, on two threads where that `isWorthIt`.
inline void forEachIndex(std::size_t count, bool isWorthIt, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    const auto share = [&] {
        for (std::size_t index = next++; index < count; index = next++)
            work(index);
    };
    std::future<void> other = isWorthIt && count > 1 ? inBackground(share) : std::future<void>();
    share();
    if (other.valid())
        other.get();
}

} // namespace scopelens
