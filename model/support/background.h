#pragma once

#include "model/platform/platform.h"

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

} // namespace scopelens
