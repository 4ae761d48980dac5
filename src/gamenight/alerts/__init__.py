"""Turn alerts by Web Push, and the service worker that shows them. `routes.add_alerts` plugs them in."""
