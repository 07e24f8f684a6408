#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <future>
#include <iostream>
#include <string>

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

/// Answers requests from standard input. The work runs on a second thread while this one keeps reading,
/// so the helper ends as soon as its parent does, even when the work hangs.
[[noreturn]] inline void serveRequests(const std::function<std::string(const std::string&)>& answer)
{
    std::cin.tie(nullptr);
    const auto receive = [](MessageLength length) {
        std::string bytes(length, '\0');
        if (!std::cin.read(bytes.data(), std::ssize(bytes)))
            std::_Exit(EXIT_SUCCESS);
        return bytes;
    };
    const auto reply = [&answer](const std::string& request) {
        try {
            const std::string bytes = answer(request);
            std::cout << encodeLength(bytes.size()) << bytes << std::flush;
        } catch (...) {
            std::_Exit(EXIT_FAILURE);
        }
    };

    std::future<void> work;
    for (;;) {
        std::string request = receive(decodeLength(receive(sizeof(MessageLength))));
        work = {};
        work = std::async(std::launch::async, reply, std::move(request));
    }
}

} // namespace scopelens
