#pragma once

#include "model/onnx/writer/model_target.h"
#include "model/support/progress.h"

#include <QStringList>
#include <QTemporaryDir>

#include <memory>

namespace scopelens {

/// What a copy does about the external data of its original.
enum class WeightSharing : std::uint8_t { Own, Share };

/// Writes a model into a hidden folder beside its target, where it can be checked. Only commit() touches the target,
/// and no other file that exists is ever changed. All of it throws Error and Cancelled.
class ModelFileWriter {
public:
    ModelFileWriter(const Model& model, const std::filesystem::path& target, WeightSharing sharing,
        const PathFilter& isProtected, const Progress& progress);

    std::shared_ptr<const Model> readBack(const Progress& progress) const;
    /// Returns what the user should know about the files.
    QStringList commit();

private:
    void stageWithOwnWeights(const PathFilter& isProtected, const Progress& progress);
    void stageWithSharedWeights(const Progress& progress);
    std::string freeName(const std::string& ending, const PathFilter& isProtected) const;

    const Model& m_model;
    WeightSharing m_sharing;
    std::filesystem::path m_target;
    QTemporaryDir m_staging;
    std::string m_dataName; ///< Empty where no weights are written beside the model.
    QStringList m_remarks;
};

} // namespace scopelens
