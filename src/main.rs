//! The `gobang-scn` command.

fn main() -> std::process::ExitCode {
    gobang_scn::cli_main()
}
