from django.urls import path

from accounts.views import account, entering

urlpatterns = [
    path("sign-in/", entering.WithPassword.as_view(), name="sign_in"),
    path("sign-in/<str:token>/", entering.use_link, name="use_link"),
    path("sign-up/", entering.sign_up, name="sign_up"),
    path("sign-out/", account.sign_out, name="sign_out"),
    path("account/", account.account, name="account"),
    path("account/password/", account.set_password, name="set_password"),
    path("account/device/", account.add_device, name="add_device"),
    path("account/token/", account.make_api_token, name="make_api_token"),
    path("account/token/revoke/", account.revoke_api_token, name="revoke_api_token"),
    path("account/elsewhere/", account.sign_out_elsewhere, name="sign_out_elsewhere"),
]
