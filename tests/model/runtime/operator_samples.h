#pragma once

#include <QList>
#include <QString>

namespace scopelens::test {

/// A pattern for single nodes of one operator.
///
/// In `inputs`, a letter in a shape is a size that is drawn at random. In all three texts, `(|a|b|)` is a random
/// choice.
struct OperatorSample {
    QString op;
    QString inputs;    ///< Such as "float[a,b] x, float[b] y".
    QString constants; ///< Such as "int64[1] k = {(|0|1|)}".
    QString node;      ///< Its outputs are called r0, r1 and so on.
    int opset = 21;
};

QList<OperatorSample> operatorSamples();

} // namespace scopelens::test
