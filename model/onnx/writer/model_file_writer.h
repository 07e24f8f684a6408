#pragma once

#include "model/support/progress.h"

#include <QStringList>
#include <QTemporaryDir>

#include <filesystem>
#include <memory>

namespace scopelens {

struct Model;

/// Writes a model into a hidden folder beside its target, where it can be checked. Only commit() touches the target.
/// All of it throws WriteError, ReadError and Cancelled.
class ModelFileWriter {
public:
    /// `isProtected` tells the files that must not be replaced.
    ModelFileWriter(const Model& model, const std::filesystem::path& target,
        const std::function<bool(const std::filesystem::path&)>& isProtected, const Progress& progress);

    std::shared_ptr<const Model> readBack(const Progress& progress) const;
    /// Returns what the user should know about the weights.
    QStringList commit();

private:
    const Model& m_model;
    std::filesystem::path m_target;
    QString m_dataName; ///< Empty where no weights are written beside the model.
    QTemporaryDir m_staging;
    QStringList m_remarks;
};

/// Throws WriteError unless a binary model can be saved under this name.
void checkModelTarget(
    const std::filesystem::path& target, const std::function<bool(const std::filesystem::path&)>& isProtected);

} // namespace scopelens
