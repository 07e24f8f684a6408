#pragma once

#include "app/gui/compare/prepared_comparison.h"
#include "app/gui/copy/prepared_copy.h"
#include "app/gui/document/model_file.h"
#include "app/gui/view/document_view.h"
#include <QPointer>

namespace scopelens {

class ActivityBar;
class EditDialog;

/// One file in the window. It is either loading, or has a document with its view; a later export replaces the model
/// of both at once, when its picture is ready.
class ModelTab : public QWidget {
    Q_OBJECT

public:
    ModelTab(const QString& path, PreferenceStore& preferences, StripActions actions);
    ~ModelTab() override;

    ModelFile& file() { return m_file; }
    /// Null while it is loading.
    DocumentView* view() const { return m_view.get(); }
    /// Needs the view.
    ComparedModel forComparison() const;
    /// Needs the view.
    void makeCopy(const CopyRequest& request);
    /// Needs the view. It asks for the argument, where there is one.
    void edit(const EditRequest& request);
    /// What is going on in the background, in words; empty where nothing is.
    QString activity() const;
    /// Stops only what activity() names: whoever gives up on a layout still wants the findings.
    void cancel();

signals:
    /// It has its view.
    void opened();
    /// Cancelled or failed while loading, so there is nothing to show.
    void abandoned();
    void activityChanged();
    void copyMade(const scopelens::ComparedModel& original, const scopelens::PreparedCopy& copy);
    void message(const scopelens::Message& message);

private:
    void watch(const Job& job);
    void load(const std::shared_ptr<const Report>& report);
    /// For a file that has been read, or without a report for the edition that is wanted.
    void prepare(const std::shared_ptr<const Report>& report, std::shared_ptr<DiagramBuilder> builder = {});
    void open(const std::shared_ptr<const Report>& report, PreparedPicture picture);
    void replace(const std::shared_ptr<const Report>& report, PreparedPicture picture);
    void fail(const QString& text);

    PreferenceStore& m_preferences;
    StripActions m_actions;
    ModelFile m_file;
    Job m_preparing;
    Job m_copying;
    QPointer<EditDialog> m_editDialog;
    QPointer<QWidget> m_question;
    ActivityBar* m_activityBar;
    QWidget* m_loadingPage;
    std::unique_ptr<Document> m_document;
    std::unique_ptr<DocumentView> m_view;
};

} // namespace scopelens
