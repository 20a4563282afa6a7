local testing = require "luahook.testing"

describe("notify", function()
  local project
  before_each(function() project = testing.project() end)
  local function notification(message) return testing.event("Notification", { message = message }) end
  local function arguments_of(program, event)
    project:program(program, [[printf '%s|' "$@" >~/draft; mv ~/draft ~/shown]])
    assert.silent(project:run(event))
    return project:shell("for try in $(seq 100); do cat ~/shown && break; sleep 0.05; done").stdout
  end

  it("uses the terminal over ssh, and keeps the text inside the sequence", function()
    project.env.SSH_CONNECTION = "yes"
    assert.equal("\27]9;Agent in project: Finished\7", project:run(testing.stop "private").answer.terminalSequence)
    assert.matches("^\27]9;%C+\7$", project:run(notification "a\7\27]0;b\n").answer.terminalSequence)
  end)

  it("says once how it notifies", function()
    project.env.SSH_CONNECTION = "yes"
    assert.tells_user(project:run(testing.stop()), "through your terminal")
    assert.is_nil(project:run(testing.stop()).message)
  end)

  it("uses notify-send on a desktop", function()
    project.env.DISPLAY = ":0"
    assert.equal("--|Agent in project|-u $(x)|", arguments_of("notify-send", notification "-u $(x)"))
  end)

  it(
    "gives osascript the text as arguments, not as code",
    function() assert.contains(arguments_of("osascript", notification '" & x'), 'end run|Agent in project|" & x|') end
  )
end)
