import { useLayoutEffect } from "preact/hooks";
import { rememberTeacher, signOut } from "../../transport/tokens";
import { t } from "../../ui/words";
import { ConfirmButton } from "../forms";

/** Keep the browser the teacher's for as long as their page is the one in sight. */
function useTeachersTab(): void {
  useLayoutEffect(() => {
    // Back may bring this page from the browser's cache, after a student has joined in its tab.
    const reload = ({ persisted }: PageTransitionEvent) => persisted && location.reload();
    addEventListener("pageshow", reload);
    document.addEventListener("visibilitychange", rememberTeacher);
    return () => {
      removeEventListener("pageshow", reload);
      document.removeEventListener("visibilitychange", rememberTeacher);
    };
  }, []);
}

/** Each of the teacher's pages has one. */
export function SignOut() {
  useTeachersTab();
  return (
    <ConfirmButton
      label={t("Sign out")}
      question={t("This browser will forget the teacher's page. Sign out?")}
      onConfirm={signOut}
    />
  );
}
