#include "model/onnx/inference/inference_helper.h"
#include "model/support/helper_loop.h"

int main()
{
    scopelens::serveRequests(scopelens::answerInference);
}
