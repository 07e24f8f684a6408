#pragma once

#include "app/gui/document/model_file.h"
#include "app/gui/document/navigation_state.h"
#include "app/gui/document/notes_controller.h"
#include "app/gui/preferences.h"

namespace scopelens {

class DiagramBuilder;

/// One open model: what is open, selected and traced in it, and the jobs that keep its canvas up to date.
/// Until report() is there, only the file and the preferences may be used.
class Document : public QObject {
    Q_OBJECT

public:
    Document(const QString& path, Canvas& canvas);

    ModelFile& file() { return m_file; }
    NotesController& notesController() { return m_notes; }
    Canvas& canvas() const { return m_canvas; }
    /// Of the model in the picture; null before the first one.
    const std::shared_ptr<const Report>& report() const { return m_report; }
    const ResolvedModel& resolved() const { return *m_report->resolved; }
    bool checked() const { return m_checked; }
    const ViewState& view() const { return m_here.view; }
    const ElementInstance& selection() const { return m_here.selection; }
    const Trace& trace() const { return m_here.trace; }
    const History& history() const { return m_history; }
    std::vector<Trace> pinnedTraces() const;

    /// What is going on in the background, in words; empty where nothing is.
    QString activity() const;
    bool layingOut() const { return m_layout.running(); }
    void cancel();
    void setPreferences(const Preferences& preferences, bool dark);

    /// Selects the instance, opens whatever hides it or its trace, and brings that into view.
    void select(const ElementInstance& instance);
    /// Like select(), but favours the reader where the whole trace does not fit.
    void selectReader(const ElementInstance& read);
    /// For a click on the picture, which moves only where the instance leads somewhere else.
    void pick(const ElementInstance& instance);
    /// Selects the instance and leaves the picture as it is.
    void mark(const ElementInstance& instance);
    void highlight(const Trace& trace, const ElementInstance& focus);
    void highlightReach(bool upstream);
    /// As --trace and --scope ask; either may be empty.
    void goTo(const QString& name, const QString& scopeId);

    void toggle(const ClusterKey& cluster);
    /// For a cluster that need not be in view.
    void toggleAndShow(const ClusterKey& cluster);
    /// The selected cluster, or the bodies or function of the selected node.
    std::vector<ClusterKey> selectedClusters() const;
    void toggleSelected();
    void setAllOpen(bool open);
    /// Then brings `focus` into view.
    void setShortLists(bool shorten, const ElementInstance& focus);
    /// Without a cluster, shows the whole model again.
    void viewAlone(const std::optional<ClusterKey>& cluster);
    void back();
    void forward();

signals:
    /// The first picture is there.
    void opened();
    /// The first check of the model has found errors.
    void errorsFound();
    /// The report, the navigation state or the notes are different.
    void changed();
    void activityChanged();
    void progressed(int percent);
    void message(const scopelens::Message& message);

private:
    using CameraMove = std::function<void()>;

    void highlightAndReveal(const Trace& trace, const ElementInstance& selection, const ElementInstance& goal);
    void takeReport();
    void adopt(const std::shared_ptr<const ResolvedModel>& resolved);
    void sayNotices(const QStringList& notices, const QString& kind);
    NavigationState here() const;
    void moveTo(NavigationState there, CameraMove move);
    void restore(const NavigationState& there);
    void show(NavigationState there, CameraMove move);
    CameraMove refocus();
    void publish();

    Canvas& m_canvas;
    ModelFile m_file;
    NotesController m_notes;
    Preferences m_preferences;
    bool m_dark = false;

    std::shared_ptr<const Report> m_report;
    bool m_checked = false;
    bool m_everChecked = false;
    std::shared_ptr<DiagramBuilder> m_builder;
    std::shared_ptr<const Diagram> m_diagram;
    ViewState m_drawnView; ///< What the diagram shows, while the navigation state may be ahead of it.
    NavigationState m_here;
    History m_history;
    QHash<QString, QStringList> m_saidNotices;

    std::shared_ptr<const ResolvedModel> m_adopted;
    Job m_adopting;
    Job m_layout;
    Job m_reaching;
};

} // namespace scopelens
