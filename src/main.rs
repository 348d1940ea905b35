fn main() -> std::process::ExitCode {
    spellspeed::internal::cli::run()
}
