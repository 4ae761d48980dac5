"""The pocket edition: this same app, run by Pyodide inside one phone's browser.

static/shell.js is the page that a person opens. It shows the app in a frame, whose requests
static/service_worker.js hands back to it. They go on to static/python.js, a worker that gives them to
phone.py, and lets no answer out until static/store.js has the database.
"""
