#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"
#include "model/support/progress.h"

#include <QStringList>

#include <chrono>

namespace scopelens {

struct Model;

struct InferenceOptions {
    QString helper = QStringLiteral("scopelens-infer");
    std::chrono::milliseconds limit = std::chrono::seconds(30);
};

/// What each node makes of its inputs and what each body is handed, whatever the file declares for them.
/// Inside a function, it is what holds at every call.
struct Inference {
    std::vector<Type> types{Type()};     ///< Each once. The first is the unknown type.
    Table<ValueId, std::uint32_t> index; ///< Into `types`; empty where inference failed.
    QStringList notices;

    const Type& operator[](ValueId value) const { return types[index.empty() ? 0 : index[value]]; }
};

/// Runs ONNX's inference in a helper process. A failure becomes a notice. Throws only Cancelled.
Inference inferTypes(const Model& model, const InferenceOptions& options = {}, const Progress& progress = {});

} // namespace scopelens
