#include "model/onnx/rules/onnx_checker.h"
#include "model/onnx/rules/rule_helper.h"
#include "model/onnx/schemas.h"
#include "model/support/helper_loop.h"

int main()
{
    using namespace scopelens;
    [[maybe_unused]] const auto schemas = loadSchemasInBackground();
    serveRequests([](protocol::MessageUnion& request, const SendFrame&) {
        if (const protocol::CheckRequestT* check = request.AsCheckRequest())
            return protocol::messageOf(protocol::CheckAnswerT{.complaint = runOnnxChecker(check->path)});
        return protocol::messageOf(answerRuleRequest(*request.AsRuleRequest()));
    });
}
