// scopelens-run: ONNX Runtime can crash, run for ever or take all memory, so it has a process of its own.
#include "model/runtime/run_helper.h"

int main()
{
    using namespace scopelens;
    // Ctrl+C reaches the whole process group, and it is for the parent to decide what that means.
    platform::catchInterruptions();
    Reference reference;
    serveRequests([&](protocol::MessageUnion& request, const SendFrame& send) {
        return protocol::messageOf(answerRunRequest(*request.AsRunRequest(), send, reference));
    });
}
