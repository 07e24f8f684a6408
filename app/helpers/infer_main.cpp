#include "model/onnx/inference_helper.h"
#include "model/support/helper_loop.h"

int main()
{
    scopelens::serveRequests(scopelens::answerInference);
}
