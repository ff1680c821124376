"""Firefox, with a new profile that asks no questions and uses no network."""

import json

SETTINGS = {
    "browser.aboutwelcome.enabled": False, "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False, "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False, "termsofuse.bypassNotification": True,
    "network.dns.disabled": True, "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False, "network.proxy.type": 0,
}


def firefox_command(home, settings):
    profile = home / "firefox"
    profile.mkdir()
    (profile / "user.js").write_text("".join(
        f'user_pref("{name}", {json.dumps(value)});\n' for name, value in (SETTINGS | settings).items()))
    return ["firefox-esr", "--profile", profile]
