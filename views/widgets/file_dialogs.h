#pragma once

#include <QFileDialog>
#include <QInputDialog>

// Each dialog opens at once, without blocking, and deletes itself afterwards.
namespace scopelens {

/// It starts in the folder of the file `near`, or in the current one where that is none or a bundled example.
QFileDialog* askToOpen(QWidget* parent, const QString& title, const QString& near, const QString& filter,
    QFileDialog::FileMode mode = QFileDialog::ExistingFile);
/// The same, proposing `name`, whose ending is also the filter.
QFileDialog* askToSave(QWidget* parent, const QString& title, const QString& near, const QString& name);
QFileDialog* askForInputs(QWidget* parent, const QString& modelPath);
/// Asks where to save a picture of the model.
QFileDialog* askForExportPath(QWidget* parent, const QString& modelPath, const QString& suffix);
/// The end of a name from a model, without what a file's name should not have.
QString asFileName(const QString& name);

/// Asks which of an archive's models to take.
QInputDialog* askForMember(QWidget* parent, const QString& path, const QStringList& members);

} // namespace scopelens
