#pragma once

#include "app/gui/common/messages.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"
#include "views/widgets/job.h"

#include "app/gui/edit/edition.h"
#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace scopelens {

class Document;
class PictureController;

/// Chooses what to export and with which annotations, and shows the result before it is written.
/// It works on the model as it was when the dialog opened.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(const PictureController& picture, QWidget* parent);

signals:
    void message(const scopelens::Message& message);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void offerExtents(const QRect& visible);
    void layOut();
    SceneRequest request() const;
    Scene scene() const;
    ExportOptions options() const;
    void preview();
    void save();
    void copy();
    void copyCommand();
    void followReport(const Document& document);
    void enableButtons();

    struct Extent {
        ViewState view;
        std::optional<QRect> crop;
        bool followsAnnotations = false;
    };

    QString m_modelPath;

    bool m_guessesRoles;
    QStringList m_runFlags;
    EditionPointer m_edition;
    bool m_checked;
    SceneRequest m_shown; ///< What the window showed.
    std::shared_ptr<const Report> m_report;
    std::shared_ptr<const Diagram> m_diagram; ///< Null while it is laid out.
    std::vector<Extent> m_extents;            ///< For each entry of m_extent.
    Job m_layout;
    Job m_previewing;
    Job m_writing;

    QComboBox* m_extent;
    QComboBox* m_format;
    QComboBox* m_theme;
    QLineEdit* m_title;
    QCheckBox* m_legend;
    QCheckBox* m_trace;
    QCheckBox* m_pins;
    QCheckBox* m_findings;
    QCheckBox* m_notes;
    QCheckBox* m_dim;
    QLabel* m_preview;
    QLabel* m_status;
    QPushButton* m_copy;
    QPushButton* m_copyCommand;
    QPushButton* m_save;
};

Message exportedMessage(const QString& path, const QStringList& advice);
/// Writes the scene in the background, and then tells `done` what to say.
void startExport(Job& job, const Scene& scene, const QString& path, const ExportOptions& options,
    const std::function<void(const Message&)>& done);

} // namespace scopelens
