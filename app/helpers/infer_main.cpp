#include "model/onnx/rules/onnx_checker.h"
#include "model/onnx/rules/rule_helper.h"
#include "model/support/helper_loop.h"

int main()
{
    scopelens::serveRequests([](const std::string& request) {
        const std::optional<std::string> verdict = scopelens::answerCheckerRequest(request);
        return verdict ? *verdict : scopelens::answerRuleRequest(request);
    });
}
