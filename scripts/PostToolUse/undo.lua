-- Notes that a saved call has really run. If it deleted work, one line tells you how to get that back.
return require("luahook.undo").after_call
