#include "model/checks/codes.h"

#include <array>

namespace scopelens {

std::span<const Code* const> allCodes()
{
    using namespace code;
    static constexpr std::array codes{&undefinedName, &notVisible, &useBeforeDefinition, &cycle, &duplicateDefinition,
        &shadowing, &outerValueReturned, &arityMismatch, &typeConflict, &shapeMismatch, &operandType, &unknownOperator,
        &badAttribute, &badOperands, &badSignature, &duplicateFunction, &badTensorData, &declaredShape, &callSlots,
        &badCondition, &unshapedScanOutput, &stateChangesShape, &initializerIsInput, &recursiveFunction,
        &unknownAttributeRef, &badTrainingBinding, &storedCapturesDiffer, &untypedCapture, &orderDependentName,
        &graphArgumentCapture, &unknownFunction, &missingOpsetImport, &duplicateNodeName, &unrankedLoopInput,
        &missingExternalData, &branchShapeDiffers, &unusedInitializer};
    return codes;
}

} // namespace scopelens
