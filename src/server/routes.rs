//! Every path that is answered. None of them names a file on disk.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::guard::guard;
use crate::app::{App, AppError, ReadQuestion};
use crate::cancel::Cancel;
use crate::render::{
    APP_SCRIPT, ASSETS, INDEX_PAGE, LIST_SCRIPT, PROFILE_SCRIPT, game_page, list_script,
    profile_page,
};

const QUESTION_BYTES: usize = 256 << 10;
const FILE_MEGABYTES: usize = 16;

type Shared = State<Arc<App>>;
type Work<Q, A> = fn(&App, Q, &Cancel) -> Result<A, AppError>;

pub(super) fn routes(app: Arc<App>, port: u16) -> Router {
    let mut router = Router::new();
    for (name, text) in ASSETS
        .into_iter()
        .chain([APP_SCRIPT, PROFILE_SCRIPT, INDEX_PAGE])
    {
        router = router.route(&format!("/{name}"), get(async move || file(name, text)));
    }
    let file_limit = DefaultBodyLimit::max(FILE_MEGABYTES << 20);
    router
        .route("/", get(front_page))
        .route(&format!("/{LIST_SCRIPT}"), get(list))
        .route("/profile.html", get(async || Html(profile_page(None))))
        .route("/games/{page}", get(page))
        .route("/api/values", asking(App::values))
        .route("/api/map", asking(App::map))
        .route("/api/advice", asking(App::advice))
        .route("/api/move", asking(App::engine_move))
        .route("/api/attempt", asking(App::attempt))
        .route("/api/review", asking(App::review))
        .route("/api/explore", asking(App::explore))
        .route("/api/players", asking(App::players))
        .route("/api/profile", asking(App::profile))
        .route("/api/forecast", asking(App::forecast))
        .route("/api/imitation", asking(App::imitation))
        .route("/api/read", post(read).layer(file_limit))
        .fallback(async || not_found())
        .layer(DefaultBodyLimit::max(QUESTION_BYTES))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(app)
}

fn file(name: &str, text: impl IntoResponse) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}

fn not_found() -> Response {
    let page = "<!doctype html><title>No such page</title><p>This server has no such page or \
                game. <a href=\"/\">See what it has</a>.";
    (StatusCode::NOT_FOUND, Html(page)).into_response()
}

async fn front_page(State(app): Shared) -> Redirect {
    Redirect::to(&match app.only_game() {
        Some(number) => format!("/games/{number}.html"),
        None if app.games() == 0 => "/games/board.html".into(),
        None => format!("/{}", INDEX_PAGE.0),
    })
}

async fn list(State(app): Shared) -> Response {
    on_a_thread(move |_| file(LIST_SCRIPT, list_script(&app.list()))).await
}

async fn page(State(app): Shared, Path(name): Path<String>) -> Response {
    let page = match name.strip_suffix(".html") {
        Some("board") => Some(app.board_page()),
        Some(number) => number.parse().ok().and_then(|number| app.game_page(number)),
        None => None,
    };
    page.map_or_else(not_found, |page| Html(game_page(&page)).into_response())
}

fn asking<Q, A>(work: Work<Q, A>) -> MethodRouter<Arc<App>>
where
    Q: DeserializeOwned + Send + 'static,
    A: Serialize + 'static,
{
    post(async move |State(app): Shared, Json(question): Json<Q>| answer(app, work, question).await)
}

async fn read(
    State(app): Shared,
    Query(question): Query<ReadQuestion>,
    bytes: Result<Bytes, BytesRejection>,
) -> Response {
    match bytes {
        Ok(bytes) => answer(app, App::read, (question, bytes.into())).await,
        Err(rejection) => {
            let cause = format!(
                "a dropped file may have up to {FILE_MEGABYTES} MB; gobang-scn serve FILE opens a \
                 larger one"
            );
            (rejection.status(), cause).into_response()
        }
    }
}

async fn answer<Q, A>(app: Arc<App>, work: Work<Q, A>, question: Q) -> Response
where
    Q: Send + 'static,
    A: Serialize + 'static,
{
    on_a_thread(move |cancel| match work(&app, question, cancel) {
        Ok(answer) => Json(answer).into_response(),
        Err(fault) => (StatusCode::UNPROCESSABLE_ENTITY, fault.to_string()).into_response(),
    })
    .await
}

/// Gives its signal when it is dropped, as a request is when its page gives it up or its time ends.
struct Interest(Cancel);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn on_a_thread(work: impl FnOnce(&Cancel) -> Response + Send + 'static) -> Response {
    let interest = Interest(Cancel::new());
    let cancel = interest.0.clone();
    match tokio::task::spawn_blocking(move || work(&cancel)).await {
        Ok(response) => response,
        Err(fault) => (StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()).into_response(),
    }
}
