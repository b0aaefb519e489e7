from django.urls import path

from games.views import nicknames

from . import entry, manage

urlpatterns = [
    path("", manage.account, name="account"),
    path("sign-up/", entry.sign_up, name="sign_up"),
    path("sign-in/", entry.sign_in, name="sign_in"),
    path("guest/", entry.play_as_guest, name="play_as_guest"),
    path("recover/", entry.recover, name="recover"),
    path("sign-out/", manage.sign_out, name="sign_out"),
    path("nickname/", nicknames.on_account, name="nickname"),
    path("password/", manage.change_password, name="change_password"),
    path("code/", manage.replace_code, name="replace_code"),
    path("delete/", manage.delete, name="delete_account"),
    path("tokens/<int:token_id>/revoke/", manage.revoke_token, name="revoke_token"),
]
