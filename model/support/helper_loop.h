#pragma once

#include "model/platform/platform.h"
#include "model/support/helper_frames.h"

#include <cstdlib>
#include <iostream>
#include <thread>

namespace scopelens {

/// Sends a frame ahead of the answer.
using SendFrame = std::function<void(protocol::MessageUnion)>;

/// The helper's side of HelperProcess: answers the requests on standard input. A second thread waits for that to
/// close, so the helper ends as soon as its parent does, even when the work hangs.
inline void serveRequests(
    const std::function<protocol::MessageUnion(protocol::MessageUnion&, const SendFrame&)>& answer)
{
    // Libraries print, and that must not be taken for a frame.
    std::FILE* answers = platform::takeStandardOutput();
    std::thread([] {
        platform::waitForInputToClose();
        std::_Exit(EXIT_SUCCESS);
    }).detach();
    const auto read = [](std::size_t length) {
        std::string bytes(length, '\0');
        if (!std::cin.read(bytes.data(), std::ssize(bytes)))
            std::_Exit(EXIT_SUCCESS);
        return bytes;
    };
    const SendFrame send = [answers](protocol::MessageUnion message) {
        const std::string frame = protocol::encode(std::move(message));
        std::fwrite(frame.data(), 1, frame.size(), answers);
        std::fflush(answers);
    };
    platform::withLargeStack([&] {
        try {
            for (;;) {
                protocol::MessageUnion request = protocol::receive(read);
                send(answer(request, send));
            }
        } catch (const std::exception& error) {
            std::cerr << error.what() << '\n';
            std::_Exit(EXIT_FAILURE);
        }
    });
}

} // namespace scopelens
