/* What the two halves of the grammar share. A compound command holds lists, and a list holds compound commands. */
#pragma once

#include "shell/parser.h"

/* grammar.c */

bool parser_is_zsh(const struct parser *parser);
bool accept_zsh_keyword(struct parser *parser, const char *keyword);
bool accept_opening_brace(struct parser *parser);
bool at_closing_keyword(struct parser *parser);
struct syntax_node *parser_new_node(struct parser *parser, enum node_kind kind, struct syntax_node *children);
void parser_expect(struct parser *parser, const char *symbol, const char *problem);
struct syntax_word *expect_word(struct parser *parser);
struct syntax_node *parse_list(struct parser *parser);
struct syntax_node *parse_and_or(struct parser *parser);

/* compounds.c */

struct syntax_word *parse_words(struct parser *parser);
bool at_compound(struct parser *parser);
struct syntax_node *parse_compound(struct parser *parser);
