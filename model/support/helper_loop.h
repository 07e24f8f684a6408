#pragma once

#include "model/platform/platform.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <string>
#include <thread>

// The helper's side of HelperProcess. It is all in this header so that a helper need not load Qt.
namespace scopelens {

/// Each message is its length, then its bytes.
using MessageLength = std::uint64_t;

inline std::string encodeLength(MessageLength length)
{
    std::string bytes(sizeof length, '\0');
    std::memcpy(bytes.data(), &length, sizeof length);
    return bytes;
}

inline MessageLength decodeLength(const std::string& bytes)
{
    MessageLength length = 0;
    std::memcpy(&length, bytes.data(), sizeof length);
    return length;
}

/// Answers requests from standard input. A second thread waits for that to close, so the helper ends as soon as its
/// parent does, even when the work hangs.
[[noreturn]] inline void serveRequests(const std::function<std::string(const std::string&)>& answer)
{
    // ONNX's checker prints warnings, which would be taken for a message.
    std::FILE* answers = platform::takeStandardOutput();
    std::thread([] {
        platform::waitForInputToClose();
        std::_Exit(EXIT_SUCCESS);
    }).detach();

    const auto receive = [](MessageLength length) {
        std::string bytes(length, '\0');
        if (!std::cin.read(bytes.data(), std::ssize(bytes)))
            std::_Exit(EXIT_SUCCESS);
        return bytes;
    };
    try {
        for (;;) {
            const std::string bytes = answer(receive(decodeLength(receive(sizeof(MessageLength)))));
            const std::string message = encodeLength(bytes.size()) + bytes;
            std::fwrite(message.data(), 1, message.size(), answers);
            std::fflush(answers);
        }
    } catch (...) {
        std::_Exit(EXIT_FAILURE);
    }
}

} // namespace scopelens
