# Sourced by the other scripts. Makes .venv if it is missing, and installs the project into it
# again whenever its packaging or a kernel has changed.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
bin=$venv/bin

# install_project [EXTRAS], as in: install_project test,lint
install_project() {
    local extras=${1:-} stamp=$venv/installed-${1:-base} kernels=$root/src/formist/search/kernels
    if [ ! -x "$bin/pip" ]; then
        echo "Making $venv" >&2
        "${PYTHON:-python3}" -m venv "$venv" >&2
    fi
    if [ -f "$stamp" ] && compgen -G "$kernels/*.so" >/dev/null && [ -z "$(
        find "$root/pyproject.toml" "$root/setup.py" "$kernels"/*.{h,pxd,pxi,pyx} -newer "$stamp"
    )" ]; then
        return
    fi
    echo "Installing Formist and compiling its kernels; this takes about a minute" >&2
    "$bin/pip" install --quiet --disable-pip-version-check --editable "$root${extras:+[$extras]}" >&2
    "$bin/python" -m compileall -q "$root/src" >&2
    touch "$stamp" "$venv/installed-base"
    for extra in ${extras//,/ }; do touch "$venv/installed-$extra"; done
}
