#include "model/onnx/rules/rule_helper.h"
#include "model/support/helper_loop.h"

int main()
{
    scopelens::serveRequests(scopelens::answerRuleRequest);
}
